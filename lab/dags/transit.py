from labkit import DAG, START, WorkOperator

with DAG("transit_download", start_date=START, schedule=None):
    for part in range(3):
        WorkOperator(task_id=f"download_{part}", pool="transit", priority_weight=10)

with DAG("transit_parse", start_date=START, schedule=None):
    WorkOperator(task_id="parse", pool="transit")
