from labkit import DAG, START, WorkOperator

with DAG("orders_hourly", start_date=START, schedule=None, max_active_tasks=2):
    for part in range(4):
        WorkOperator(task_id=f"merge_{part}", pool="warehouse")
