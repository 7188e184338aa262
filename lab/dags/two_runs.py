from labkit import DAG, START, WorkOperator

with DAG("two_runs", start_date=START, schedule=None, max_active_tasks=2):
    for part in range(3):
        WorkOperator(task_id=f"step_{part}")
