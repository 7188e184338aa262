"""DAGs that each lose their time in one known way, and then finish."""

from datetime import UTC, datetime, timedelta

from labkit import DAG, START, ExportSensor, FileSensor, WorkOperator


class LateFileSensor(FileSensor):
    def poke(self, context):
        return datetime.now(UTC) > context["dag_run"].start_date + timedelta(seconds=40)


class BriefExportSensor(ExportSensor):
    def resume(self, context, event=None):
        pass


def waits(name, **options):
    return DAG(name, start_date=START, schedule=None, **options)


def then_work(task):
    task >> WorkOperator(task_id="after", seconds=1)


with waits("slow"):
    then_work(WorkOperator(task_id="crunch", seconds=30))

with waits("retried"):
    WorkOperator(task_id="flaky", seconds=1, retries=1, retry_delay=timedelta(seconds=30))

with waits("poked"):
    then_work(LateFileSensor(task_id="wait", poke_interval=2, pool="contested"))

with waits("rescheduled"):
    then_work(LateFileSensor(task_id="wait", mode="reschedule", poke_interval=20))

with waits("deferred"):
    then_work(BriefExportSensor(task_id="wait", seconds=30))

with waits("one_run_at_a_time", max_active_runs=1):
    WorkOperator(task_id="load", seconds=15)

with waits("behind_a_sensor"):
    WorkOperator(task_id="load", seconds=2, pool="contested")

with waits("timed_out", dagrun_timeout=timedelta(seconds=20)):
    then_work(WorkOperator(task_id="load", seconds=2, pool="contested"))

for name in ("short_of_workers", "short_of_parallelism"):
    with waits(name):
        WorkOperator.partial(task_id="part").expand(seconds=[10] * 8)
