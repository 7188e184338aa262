from labkit import DAG, START, WorkOperator

with DAG("heartbeat", start_date=START, schedule=None):
    for part in range(2):
        WorkOperator(task_id=f"ping_{part}")
