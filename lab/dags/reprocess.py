from datetime import timedelta

from labkit import DAG, START, WorkOperator

with DAG("reprocess", start_date=START, schedule="@daily", end_date=START + timedelta(days=10), catchup=False):
    WorkOperator(task_id="rebuild")
