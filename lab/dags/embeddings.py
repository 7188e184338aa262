from labkit import DAG, START, WorkOperator

with DAG("embeddings", start_date=START, schedule=None):
    for part in range(2):
        WorkOperator(task_id=f"encode_{part}", queue="gpu")
