from datetime import timedelta

from labkit import DAG, START, WorkOperator

with DAG(
    "clickstream",
    start_date=START,
    schedule="@daily",
    end_date=START + timedelta(days=2, hours=12),
    catchup=True,
    max_active_runs=1,
):
    WorkOperator(task_id="sessionize")
