from labkit import DAG, START, WorkOperator

with DAG("frozen_etl", start_date=START, schedule=None, max_active_tasks=0):
    for part in range(2):
        WorkOperator(task_id=f"load_{part}")
