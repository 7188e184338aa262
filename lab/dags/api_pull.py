from labkit import DAG, START, WorkOperator

with DAG("api_pull", start_date=START, schedule=None):
    WorkOperator.partial(task_id="fetch", max_active_tis_per_dag=2).expand(item=[1, 2, 3, 4])
