from labkit import DAG, START, WorkOperator

with DAG("page_views", start_date=START, schedule="@hourly", catchup=True, max_active_runs=2):
    WorkOperator(task_id="count")
