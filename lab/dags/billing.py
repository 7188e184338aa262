from labkit import DAG, START, ExportSensor, WorkOperator

with DAG("vendor_export", start_date=START, schedule=None, default_args={"owner": "vendors"}):
    for part in range(2):
        ExportSensor(task_id=f"wait_for_export_{part}", pool="vendor_api", deferrable=True)

with DAG("billing", start_date=START, schedule=None):
    for part in range(2):
        WorkOperator(task_id=f"invoice_{part}", pool="vendor_api")
