from labkit import DAG, START, WorkOperator

with DAG("ledger", start_date=START, schedule=None):
    WorkOperator(task_id="post", max_active_tis_per_dag=1)
    WorkOperator(task_id="archive")
