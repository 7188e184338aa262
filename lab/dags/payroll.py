from labkit import DAG, START, WorkOperator

with DAG("payroll", start_date=START, schedule=None):
    WorkOperator(task_id="extract") >> WorkOperator(task_id="load")
