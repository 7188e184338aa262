from labkit import DAG, START, WorkOperator

with DAG("two_small_runs", start_date=START, schedule=None, max_active_tasks=2):
    for part in range(2):
        WorkOperator(task_id=f"step_{part}")
