from labkit import DAG, START, WorkOperator

with DAG("bulk_import", start_date=START, schedule=None, max_active_tasks=32):
    chunks = WorkOperator.partial(task_id="chunk", seconds=4, priority_weight=100, max_active_tis_per_dag=2)
    chunks.expand(item=list(range(300)))

with DAG("small_report", start_date=START, schedule=None):
    for part in range(2):
        WorkOperator(task_id=f"query_{part}")
