from labkit import DAG, START, WorkOperator

with DAG("exports", start_date=START, schedule=None, max_active_tasks=3):
    for part in range(4):
        WorkOperator(task_id=f"upload_{part}", pool="sftp")
