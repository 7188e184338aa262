from labkit import DAG, START, WorkOperator

with DAG("two_steps", start_date=START, schedule=None):
    WorkOperator(task_id="extract") >> WorkOperator(task_id="load")
