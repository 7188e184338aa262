from labkit import DAG, START, WorkOperator

with DAG("audit_scan", start_date=START, schedule=None):
    WorkOperator(task_id="scan", pool="replica")

with DAG("reports", start_date=START, schedule=None):
    WorkOperator(task_id="extract", pool="replica") >> WorkOperator(task_id="render") >> WorkOperator(task_id="publish")
