from labkit import DAG, START, WorkOperator

with DAG("annual_audit", start_date=START, schedule="@yearly", catchup=False, max_active_runs=1):
    WorkOperator(task_id="audit")
