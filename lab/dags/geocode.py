import os

from labkit import DAG, START, WorkOperator

RATE_LIMIT = int(os.environ.get("GEOCODE_QUOTA", "20")) // 10

with DAG("geocode", start_date=START, schedule=None):
    WorkOperator.partial(task_id="look_up", max_active_tis_per_dag=RATE_LIMIT).expand(item=[1, 2, 3])
