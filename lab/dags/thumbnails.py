from labkit import DAG, START, WorkOperator

with DAG("thumbnails", start_date=START, schedule=None):
    WorkOperator.partial(task_id="resize", max_active_tis_per_dagrun=1).expand(item=[1, 2])
