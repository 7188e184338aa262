from labkit import DAG, START, WorkOperator

with DAG("cleanup", start_date=START, schedule=None):
    WorkOperator(task_id="sweep")
