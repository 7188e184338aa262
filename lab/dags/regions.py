from labkit import DAG, START, TriggerDagRunOperator, WorkOperator

with DAG("all_regions", start_date=START, schedule=None):
    for region in ["east", "west"]:
        TriggerDagRunOperator(task_id=f"run_{region}", trigger_dag_id=f"region_{region}", wait_for_completion=True)

with DAG("region_east", start_date=START, schedule=None):
    WorkOperator(task_id="load")

with DAG("region_west", start_date=START, schedule=None):
    WorkOperator(task_id="load")
