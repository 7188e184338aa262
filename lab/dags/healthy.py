from labkit import DAG, START, WorkOperator

with DAG("healthy", start_date=START, schedule=None):
    WorkOperator(task_id="work")
