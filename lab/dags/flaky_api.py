from datetime import timedelta

from labkit import DAG, START, WorkOperator

with DAG("flaky_api", start_date=START, schedule=None):
    WorkOperator(task_id="call", retries=2, retry_delay=timedelta(hours=3))
