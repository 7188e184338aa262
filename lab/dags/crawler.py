from labkit import DAG, START, WorkOperator

with DAG("crawler", start_date=START, schedule=None):
    for part in range(6):
        WorkOperator(task_id=f"crawl_{part}")
