from labkit import DAG, START, WorkOperator

with DAG("spark_jobs", start_date=START, schedule=None):
    for part in range(3):
        WorkOperator(task_id=f"job_{part}", pool="spark", pool_slots=2)
