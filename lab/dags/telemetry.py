from labkit import DAG, START, ExternalTaskSensor, WorkOperator

with DAG("telemetry_views", start_date=START, schedule=None):
    for part in range(2):
        ExternalTaskSensor(
            task_id=f"wait_for_dedupe_{part}", external_dag_id="copy_dedupe", poke_interval=120, pool="telemetry"
        )

with DAG("copy_dedupe", start_date=START, schedule=None):
    WorkOperator(task_id="dedupe", pool="telemetry")
