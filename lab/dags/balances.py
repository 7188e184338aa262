from labkit import DAG, START, WorkOperator

with DAG("balances", start_date=START, schedule=None, catchup=False):
    WorkOperator(task_id="roll_forward", depends_on_past=True)
