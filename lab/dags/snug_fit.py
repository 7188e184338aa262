from labkit import DAG, START, WorkOperator

with DAG("snug_fit", start_date=START, schedule=None, max_active_tasks=2, max_active_runs=1):
    for part in range(2):
        WorkOperator(task_id=f"copy_{part}", pool="snug")
