"""Grows a staged lab to 2,000 DAGs and 50,000 waiting tasks by copying rows, for Airflow's real API to serve."""

from lab.airflow import Lab

DAGS, BUSY, TASKS_EACH = 2000, 90, 500


def grow(lab: Lab) -> None:
    # The copies have no files, so the scheduler would fail them. It is stopped, and its last heartbeat kept fresh.
    lab.stop("scheduler", *["dag-processor"] * (lab.major > 2))
    lab.sql("""
        UPDATE job SET state = 'running', end_date = NULL, latest_heartbeat = now() + interval '1 hour'
        WHERE job_type = 'SchedulerJob';
        UPDATE dag_run SET last_scheduling_decision = now() + interval '1 hour'
    """)
    _copy(lab, "dag", DAGS, "'dag_id', 'copy_' || n")
    if lab.major > 2:
        _copy(lab, "dag_version", DAGS, "'dag_id', 'copy_' || n, 'id', md5(n::text)::uuid")
    ids = "'dag_id', 'copy_' || n, 'id', gen_random_uuid(), 'dag_version_id', md5(n::text)::uuid"
    renamed = "replace(original.data::text, 'archive_rebuild', 'copy_' || n)::jsonb"
    _copy(lab, "serialized_dag", DAGS, f"{ids}, 'data', {renamed}")
    _copy(lab, "dag_run", BUSY, "'dag_id', 'copy_' || n, 'id', 100000 + n")
    _copy(lab, "task_instance", BUSY, ids, f"AND state = 'scheduled' LIMIT {TASKS_EACH}")
    lab.sql("ANALYZE")


def _copy(lab: Lab, table: str, times: int, changes: str, which: str = "") -> None:
    lab.sql(f"""
        INSERT INTO {table} SELECT copy.*
        FROM (SELECT * FROM {table} WHERE dag_id = 'archive_rebuild' {which}) original, generate_series(1, {times}) n,
        jsonb_populate_record(NULL::{table}, to_jsonb(original) || jsonb_build_object({changes})) copy
    """)
