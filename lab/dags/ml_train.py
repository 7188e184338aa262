from labkit import DAG, START, WorkOperator

with DAG("ml_train", start_date=START, schedule=None):
    WorkOperator(task_id="fit", pool="gpu_pool", pool_slots=4)
