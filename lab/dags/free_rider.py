from labkit import DAG, START, WorkOperator

with DAG("free_rider", start_date=START, schedule=None):
    WorkOperator(task_id="work", pool="unlimited")
