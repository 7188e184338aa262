from labkit import DAG, START, FileSensor

with DAG("inbox", start_date=START, schedule=None):
    FileSensor(task_id="wait_for_file", mode="reschedule", poke_interval=7200)
