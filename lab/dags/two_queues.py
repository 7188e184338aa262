from datetime import timedelta

from labkit import DAG, START, WorkOperator

with DAG("render_pdfs", start_date=START, schedule=None):
    for part in range(5):
        WorkOperator(task_id=f"render_{part}", queue="highmem")

END = START + timedelta(days=9, hours=12)
with DAG("events_replay", start_date=START, end_date=END, schedule="@daily", catchup=True, max_active_runs=3):
    WorkOperator.partial(task_id="shard", pool="kafka").expand(item=list(range(120)))
