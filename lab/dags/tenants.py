from labkit import DAG, START, WorkOperator

with DAG("tenant_acme", start_date=START, schedule=None):
    WorkOperator.partial(task_id="sync", max_active_tis_per_dag=5).expand(item=[1, 2, 3])

with DAG("tenant_birch", start_date=START, schedule=None):
    WorkOperator.partial(task_id="sync", max_active_tis_per_dag=1).expand(item=[1, 2, 3])

with DAG("tenant_cedar", start_date=START, schedule=None):
    WorkOperator.partial(task_id="sync", max_active_tis_per_dag=2).expand(item=[1, 2, 3])
