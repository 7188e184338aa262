from labkit import DAG, START, WorkOperator

with DAG("mailer", start_date=START, schedule=None, default_args={"max_active_tis_per_dag": 1}):
    WorkOperator(task_id="send")
