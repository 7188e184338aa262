from labkit import DAG, START, WorkOperator

with DAG("inventory", start_date=START, schedule=None, catchup=False, max_active_runs=1):
    WorkOperator(task_id="roll_forward", depends_on_past=True)
