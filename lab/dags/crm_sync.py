from labkit import DAG, START, WorkOperator

with DAG("crm_sync", start_date=START, schedule=None):
    for part in range(3):
        WorkOperator(task_id=f"pull_{part}", pool="crm_api")
