from labkit import DAG, START, WorkOperator

with DAG("wide_etl", start_date=START, schedule=None):
    for part in range(18):
        WorkOperator(task_id=f"table_{part}")
