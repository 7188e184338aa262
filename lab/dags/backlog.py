from labkit import DAG, START, WorkOperator

with DAG("archive_rebuild", start_date=START, schedule=None, max_active_tasks=64, default_args={"owner": "archive"}):
    for year in range(2020, 2025):
        WorkOperator.partial(task_id=f"rebuild_{year}", pool="archive").expand(item=list(range(1000)))
