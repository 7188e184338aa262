from labkit import DAG, START, WorkOperator

with DAG("forecast", start_date=START, schedule=None):
    WorkOperator(task_id="predict")
