"""What is going on now. A small environment is read whole; in a large one, DAGs are asked for by name."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property

from msgspec.structs import replace

from bot.engine.gates import Waiting
from bot.engine.lookup import MOST_BY_NAME, find_dags, find_pools
from bot.model.airflow import HOLDING, PARKED, Dag, Pool, Run, TaskInstance, Version
from bot.model.evidence import Evidence, Listing, rows_lost
from bot.model.needs import (
    AirflowHealth,
    AirflowVersion,
    Dags,
    Instances,
    Pools,
    Runs,
    TasksOf,
)

RESTING = (*PARKED, "up_for_retry", "up_for_reschedule")
HOLDERS = Instances(states=HOLDING, most=3000)
BACKLOG = Instances(states=("scheduled", *RESTING))
ACTIVE_RUNS = Runs(states=("queued", "running"))
RUNNING_RUNS = Runs(states=("running",), most=300)
SAMPLE = 25
MOST_PARTS = 8  # requests into which one DAG's deep backlog is split
JUST_NOW = timedelta(seconds=5)


def want_live(evidence: Evidence) -> None:
    evidence.want(AirflowVersion(), HOLDERS, BACKLOG, Dags(), ACTIVE_RUNS, Pools(), AirflowHealth())


class Live:
    def __init__(self, evidence: Evidence, subject: str | None = None) -> None:
        want_live(evidence)
        self.evidence = evidence
        self.subject = subject
        self.now = evidence.now
        self.version: Version = evidence.get(AirflowVersion()) or (3, 0, 0)
        self.sampled: Counter[str] = Counter()  # `read` and `unread` rows of lists that were too long
        self._cut = False
        self._waiting: dict[str, list[Waiting]] = {}
        self._runs: dict[str, Listing[Run] | None] = {}

    def age(self, moment: datetime | None) -> float | None:
        return None if moment is None else max(0.0, (self.now - moment).total_seconds())

    @cached_property
    def holders(self) -> tuple[TaskInstance, ...]:
        listing = self.evidence.get(HOLDERS)
        return listing.items if listing else ()

    @property
    def holders_seen(self) -> bool:
        return self.evidence.get(HOLDERS) is not None and not self.holders_unread

    @property
    def holders_unread(self) -> int:
        listing = self.evidence.get(HOLDERS)
        return rows_lost(listing.total, len(listing.items)) if listing else 0

    @cached_property
    def pools(self) -> dict[str, Pool]:
        own = [each.pool for dag in self.dag_ids for each, _ in self.waiting(dag) if each.state == "scheduled"]
        return {name: pool for name, pool in find_pools(self.evidence, own).items() if pool}

    @cached_property
    def backlog(self) -> Listing[TaskInstance] | None:
        """Of the whole environment: all of it, or its first page."""
        return self.evidence.get(BACKLOG, optional=self.subject is not None)

    @cached_property
    def active_runs(self) -> Listing[Run] | None:
        return self.evidence.get(ACTIVE_RUNS, optional=self.subject is not None)

    @cached_property
    def just_ended(self) -> tuple[TaskInstance, ...]:
        """Tasks whose slots the scheduler may not have refilled yet."""
        since = self.now - JUST_NOW
        rounded = since.replace(second=since.second // 5 * 5, microsecond=0)  # so that questions share the fetch
        listing = self.evidence.get(Instances(ended_after=rounded), optional=True)
        return tuple(each for each in listing.items if each.queued and (each.ended or since) > since) if listing else ()

    @cached_property
    def dags(self) -> dict[str, Dag]:
        """The DAG asked about, or those with work under way."""
        return find_dags(self.evidence, self.dag_ids)

    @cached_property
    def dag_ids(self) -> list[str]:
        ids = [self.subject] if self.subject else self._busy_dags()
        for dag in ids:
            if not _whole(self.backlog):
                self.evidence.want(self._backlog_need(dag))
            if not _whole(self.active_runs):
                self.evidence.want(*_run_needs(dag))
        return ids

    def waiting(self, dag: str) -> list[Waiting]:
        """A DAG's scheduled, deferred and resting tasks."""
        if dag not in self._waiting:
            if self.backlog and self.backlog.complete:
                found = [Waiting(each) for each in self.backlog.items if each.dag == dag]
            else:
                found = self._by_name(dag)
            holding = {each.key for each in self.holders if each.dag == dag}
            self._waiting[dag] = [each for each in found if each.instance.key not in holding]
        return self._waiting[dag]

    def runs(self, dag: str) -> Listing[Run] | None:
        """A DAG's running runs and its first queued ones, oldest first, with the exact total."""
        if dag not in self._runs:
            if self.active_runs and self.active_runs.complete:
                own = tuple(run for run in self.active_runs.items if run.dag == dag)
                parts: list[Listing[Run] | None] = [Listing(own, len(own))]
            else:
                parts = self.evidence.get_all(_run_needs(dag))
            seen = [part for part in parts if part]
            runs = sorted((run for part in seen for run in part.items), key=lambda run: run.logical_date or self.now)
            self._runs[dag] = Listing(tuple(runs), sum(part.total for part in seen)) if all(parts) else None
        return self._runs[dag]

    def run(self, instance: TaskInstance) -> Run | None:
        runs = self.runs(instance.dag)
        return next((run for run in runs.items if run.id == instance.run), None) if runs else None

    def others_scheduled(self, pool: str | None = None) -> list[Waiting]:
        """Scheduled tasks of the DAGs that were not asked about, scaled to what the pools count."""
        listing = self.backlog
        if not _whole(listing) and pool:
            listing = self.evidence.get(Instances(pool=pool, states=("scheduled",)), optional=True)
        rows = [each for each in listing.items if each.state == "scheduled"] if listing else []
        others = [each for each in rows if each.dag not in self.dag_ids and pool in (None, each.pool)]
        if not listing or listing.complete:
            return [Waiting(each) for each in others]
        own = [each for dag in self.dag_ids for each in self.waiting(dag) if pool in (None, each.instance.pool)]
        return _spread(others, max(len(others), listing.total - sum(each.number for each in own)))

    @property
    def unread(self) -> int:
        """Active tasks and runs that a question about everything did not reach."""
        if self.subject:
            return 0
        tasks = sum(each.number for dag in self.dag_ids for each in self.waiting(dag))
        runs = sum(listing.total for dag in self.dag_ids if (listing := self.runs(dag)))
        pairs = ((self.backlog, tasks), (self.active_runs, runs))
        missed = sum(max(0, every.total - read) for every, read in pairs if every)
        return missed if self._cut else 0

    def _busy_dags(self) -> list[str]:
        weight: Counter[str] = Counter()
        runs = self.active_runs.items if self.active_runs else ()
        if not _whole(self.active_runs) and (running := self.evidence.get(RUNNING_RUNS, optional=True)):
            runs += running.items
        weight.update(each.dag for each in (self.backlog.items if self.backlog else ()) + self.holders)
        weight.update(run.dag for run in runs)
        dags = self.evidence.get(Dags(), optional=True)
        free = _whole(self.backlog) and _whole(self.active_runs)
        listed = {dag.id for dag in dags.items} if free and dags else set()
        by_name = [dag for dag, _ in weight.most_common() if dag not in listed]
        self._cut = len(by_name) > MOST_BY_NAME or not _whole(self.active_runs)
        return [dag for dag in weight if dag in listed] + by_name[:MOST_BY_NAME]

    def _backlog_need(self, dag: str) -> Instances:
        return replace(BACKLOG, dag=dag, most=BACKLOG.most if self.subject else SAMPLE)

    def _by_name(self, dag: str) -> list[Waiting]:
        listing = self.evidence.get(self._backlog_need(dag))
        parts = [listing]
        if listing and not listing.complete and self.subject and (split := self._split(dag, listing)):
            parts = finer if all(finer := self.evidence.get_all(split, optional=True)) else parts
        found = []
        for part in filter(None, parts):
            found += _spread(part.items, part.total)
            if not part.complete:
                self.sampled.update(read=len(part.items), unread=part.total - len(part.items))
        return found

    def _split(self, dag: str, sample: Listing[TaskInstance]) -> list[Instances]:
        """Smaller lists with exact totals, where one page may not show every kind of task that waits."""
        if sample.total <= 3 * BACKLOG.most:
            return [replace(BACKLOG, dag=dag, most=3 * BACKLOG.most)]
        tasks = self.evidence.get(TasksOf(dag), optional=True) or ()
        if len(tasks) == 1 and all(each.state == "scheduled" for each in sample.items):
            return []
        scheduled = Instances(dag=dag, states=("scheduled",), most=SAMPLE)
        pools = sorted({task.pool for task in tasks} | {each.pool for each in sample.items})
        if self.version >= (3, 0, 0) and 0 < len(tasks) <= MOST_PARTS:
            parts = [replace(scheduled, task=task.id) for task in tasks]
        else:
            parts = [replace(scheduled, pool=pool) for pool in pools] if 1 < len(pools) <= MOST_PARTS else [scheduled]
        return [*parts, replace(scheduled, states=RESTING)]


def _whole(listing: Listing[TaskInstance] | Listing[Run] | None) -> bool:
    return listing is not None and listing.complete


def _run_needs(dag: str) -> list[Runs]:
    return [replace(RUNNING_RUNS, dag=dag), Runs(dag=dag, states=("queued",), order="logical_date", most=SAMPLE)]


def _spread(sample: Iterable[TaskInstance], total: int) -> list[Waiting]:
    rows = list(sample)
    each, extra = divmod(total, len(rows) or 1)
    return [Waiting(row, each + (place < extra)) for place, row in enumerate(rows)]
