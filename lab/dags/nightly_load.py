from labkit import DAG, START, WorkOperator

with DAG("nightly_load", start_date=START, schedule=None):
    for part in range(8):
        WorkOperator(task_id=f"load_{part}", pool="loads")
