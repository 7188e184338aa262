from labkit import DAG, START, WorkOperator

with DAG("legacy_export", start_date=START, schedule=None):
    for part in range(2):
        WorkOperator(task_id=f"dump_{part}", pool="maintenance")
