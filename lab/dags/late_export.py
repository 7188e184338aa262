from labkit import DAG, START, ExportSensor

with DAG("late_export", start_date=START, schedule=None):
    ExportSensor(task_id="wait_for_export", seconds=1, deferrable=True, pool="exports")
