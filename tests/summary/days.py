"""Finished runs, laid out in a fake Airflow. Times are in seconds ago."""

from tests.fakes.airflow import ago

HOUR = 3600


def finished(airflow, dag, began, tasks=1, seconds=60, *, at_once=None, late=0, state="success", task="work", **fields):
    """One run of a mapped task, `at_once` at a time, each starting a second after a slot is free."""
    if dag not in airflow.dags:
        airflow.dag(dag)
    run, at_once = f"run_{began}", at_once or tasks
    for index in range(tasks):
        queued = began - 1 - index // at_once * (seconds + 2)
        airflow.rows.append(
            {
                "dag_id": dag,
                "dag_run_id": run,
                "task_id": task,
                "map_index": index,
                "state": state,
                "pool": "default_pool",
                "pool_slots": 1,
                "queue": "default",
                "priority_weight": 1,
                "operator": "BashOperator",
                "hostname": "worker-1",
                "try_number": 1,
                "scheduled_when": ago(began) if airflow.v2 else None,
                "queued_when": ago(queued),
                "start_date": ago(queued - 1),
                "end_date": ago(queued - 1 - seconds),
                **fields,
            }
        )
    due = {"run_after" if airflow.v2 else "data_interval_end": ago(began + late)}
    airflow.run(dag, run, state, age=began, ended=queued - 2 - seconds, run_type="scheduled", **due)


def quiet_day(airflow):
    for hours in (3, 9, 15, 21, 27, 33):
        finished(airflow, "etl", hours * HOUR, tasks=4)


def crowded_pool(airflow, began=5 * HOUR):
    """12 tasks of 10 minutes through 4 slots: 20 minutes of waiting."""
    airflow.pool("bq", 4, "BigQuery loads")
    finished(airflow, "sales", began, tasks=12, seconds=600, at_once=4, pool="bq")


def busy_day(airflow, dags, runs_each, tasks_each):
    """Runs spread evenly over the day. Every tenth DAG has more tasks than its max_active_tasks of 4 lets through."""
    gap = 23 * HOUR / (dags * runs_each)
    for number in range(dags * runs_each):
        dag, narrow = f"dag_{number % dags:04}", number % dags % 10 == 0
        if dag not in airflow.dags:
            airflow.dag(dag, max_active_tasks=4 if narrow else 16)
        finished(airflow, dag, round(600 + number * gap, 3), tasks_each, 45, at_once=4 if narrow else None)
