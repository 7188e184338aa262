from labkit import DAG, START, WorkOperator

with DAG("finetune", start_date=START, schedule=None):
    for part in range(4):
        WorkOperator(task_id=f"train_{part}", queue="a100")

with DAG("crm_export", start_date=START, schedule=None):
    for part in range(4):
        WorkOperator(task_id=f"export_{part}", pool="salesforce")

with DAG("hourly_metrics", start_date=START, schedule=None):
    for part in range(3):
        WorkOperator(task_id=f"calc_{part}")
