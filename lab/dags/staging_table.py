from labkit import DAG, START, EmptyOperator, WorkOperator

with DAG("staging_table", start_date=START, schedule=None, catchup=False):
    EmptyOperator(task_id="truncate", wait_for_downstream=True) >> WorkOperator(task_id="fill")
