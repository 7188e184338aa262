from labkit import DAG, START, WorkOperator

REGIONS = ["apac", "emea", "japan", "korea", "latam", "oceania", "us"]

with DAG("sales_daily", start_date=START, schedule=None, max_active_tasks=8, default_args={"owner": "analytics"}):
    for region in REGIONS:
        WorkOperator(task_id=f"load_{region}", pool="bq_pool")
