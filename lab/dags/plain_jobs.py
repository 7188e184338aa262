from labkit import DAG, START, WorkOperator

with DAG("plain_jobs", start_date=START, schedule=None):
    for part in range(4):
        WorkOperator(task_id=f"job_{part}")
