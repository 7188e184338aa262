"""A plugin that makes the scheduler's loop outlast bulk_import's tasks, as a swollen database does.

It only delays the loop: what gets scheduled is still Airflow's decision.
"""

import sys
import time

from airflow.utils.session import create_session
from sqlalchemy import text

ACTIVE = text("SELECT count(*) FROM task_instance WHERE dag_id = 'bulk_import' AND state IN ('queued', 'running')")


def is_busy():
    with create_session() as session:
        return session.scalar(ACTIVE)


def slowly(do_scheduling):
    def delayed(*args, **kwargs):
        deadline = time.monotonic() + 60
        while is_busy() and time.monotonic() < deadline:
            time.sleep(0.2)
        return do_scheduling(*args, **kwargs)

    return delayed


if "scheduler" in sys.argv:
    from airflow.jobs.scheduler_job_runner import SchedulerJobRunner

    SchedulerJobRunner._do_scheduling = slowly(SchedulerJobRunner._do_scheduling)
