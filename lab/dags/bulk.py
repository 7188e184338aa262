from labkit import DAG, START, WorkOperator

with DAG("bulk_import", start_date=START, schedule=None, max_active_tasks=4):
    WorkOperator.partial(task_id="chunk", seconds=0, priority_weight=100).expand(item=list(range(400)))

with DAG("small_report", start_date=START, schedule=None):
    for part in range(2):
        WorkOperator(task_id=f"query_{part}")
