from labkit import DAG, START, WorkOperator

with DAG("churn_model", start_date=START, schedule=None):
    WorkOperator(task_id="score")
