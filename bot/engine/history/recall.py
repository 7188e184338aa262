"""Reads what is needed to rebuild a stretch of the past."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from math import inf

from msgspec import Struct, structs

from bot.engine.gates import WORKERS, Limits, in_own_pod
from bot.engine.history.curves import Steps
from bot.engine.history.links import LONGEST_DELAY
from bot.engine.history.past import Past
from bot.engine.history.plateaus import Plateau
from bot.engine.history.rebuild import rebuild
from bot.engine.history.turns import TaskKey
from bot.engine.live import BACKLOG, HOLDERS, RUNNING_RUNS
from bot.engine.lookup import find_dags
from bot.engine.settings import EXECUTOR_OPTION, MOST_DAGS, Settings
from bot.model import composer
from bot.model.airflow import Run, TaskInstance
from bot.model.evidence import Evidence, Listing
from bot.model.limits import Setting
from bot.model.needs import AirflowVersion, Dags, Instances, Pools, Runs, TasksOf, Tries
from bot.model.question import Span

MOST_ROWS = 10_000
MOST_RUNS = 2_000
MOST_RIVALS = 6  # other DAGs whose graphs and limits are read
MOST_RETRIED = 20
MOST_POOLS = 3
OVERRUN = timedelta(hours=3)
MARGIN = timedelta(minutes=10)  # a change also moves the rivals' tasks just before and after a run

Suspects = Callable[[Sequence[TaskInstance]], Mapping[Setting, bool]]  # given the subject's task instances


class Recall(Struct, frozen=True):
    past: Past
    changed: dict[Setting, Plateau]
    settings: Settings
    workers: Steps  # how many there were
    unread: int  # task instances of the time that were not read; -1 if their number is unknown
    whole: bool  # the subject's own were all read


def recent_runs(dag: str) -> Runs:
    return Runs(dag=dag, states=("success", "failed"), order="-end_date", most=11)


def recall_runs(evidence: Evidence, runs: Sequence[Run], suspects: Suspects | None = None) -> Recall | None:
    """Around these runs of one DAG, which have all started. None if their task instances cannot be read."""
    dag = runs[0].dag
    first = min(runs, key=lambda run: run.started or evidence.now)
    start, end = first.started or evidence.now, max(run.ended or evidence.now for run in runs)
    own = Instances(dag=dag, most=MOST_ROWS)
    own = (
        structs.replace(own, run=first.id)
        if len(runs) == 1
        else structs.replace(own, ended_after=start, started_before=end)
    )
    evidence.want(own, TasksOf(dag))
    start = _held_since(evidence, first, start)
    margin = min(end - start, MARGIN)
    span = Span(start - margin, end + margin)
    _want(evidence, span)
    listing = evidence.get(own)
    if listing is None:
        return None
    return _recall(evidence, span, listing, runs, suspects)


def recall_span(evidence: Evidence, span: Span) -> Recall | None:
    """Tasks that waited in the span may have started after it, so it is read on to the end of its runs."""
    listing = evidence.get(_runs(span))
    ends = [run.ended for run in (listing.items if listing else ()) if run.ended]
    span = Span(span.start, min(max([span.end, *ends]), span.end + OVERRUN))
    _want(evidence, span)
    recall = _recall(evidence, span, Listing((), 0), (), None)
    return recall if listing and recall.unread >= 0 else None


def _instances(span: Span, pool: str | None = None) -> Instances:
    return Instances(pool=pool, ended_after=span.start, started_before=span.end, most=MOST_ROWS)


def _runs(span: Span) -> Runs:
    return Runs(ended_after=span.start, started_before=span.end, most=MOST_RUNS)


def _worker_count(span: Span) -> composer.Metric:
    period = 60 * max(1, (span.end - span.start) // timedelta(days=1))
    return composer.Metric(name=composer.WORKERS, start=span.start - MARGIN, end=span.end, period=period)


def _want(evidence: Evidence, span: Span) -> None:
    evidence.want(AirflowVersion(), Pools(), Dags(), BACKLOG, HOLDERS, RUNNING_RUNS, _runs(span), _instances(span))
    evidence.want(*([_worker_count(span)] if evidence.site.composer else [EXECUTOR_OPTION]))


def _held_since(evidence: Evidence, run: Run, started: datetime) -> datetime:
    """When it was due, if other runs of its DAG may have kept it from starting."""
    due = max(
        min(filter(None, (run.due, run.queued, None if run.due else run.logical_date, started))),
        started - timedelta(seconds=LONGEST_DELAY),
    )
    others = evidence.get(Runs(dag=run.dag, ended_after=due, started_before=started, most=2), optional=True)
    return due if others and any(each.id != run.id for each in others.items) else started


def _recall(
    evidence: Evidence,
    span: Span,
    own: Listing[TaskInstance],
    runs: Sequence[Run],
    suspects: Suspects | None,
) -> Recall:
    settings = Settings(evidence)
    # Some time is kept for what is read afterwards.
    everyone = evidence.get(_instances(span), seconds=0.6 * evidence.seconds_left)
    listings = [evidence.get(BACKLOG, optional=True), evidence.get(HOLDERS), everyone]
    if not (everyone and everyone.complete):
        pools = list(dict.fromkeys(each.pool for each in own.items if each.pool != "default_pool"))[:MOST_POOLS]
        by_pool = evidence.get_all(_instances(span, pool) for pool in pools)
        listings += by_pool
    rows = (each for listing in (*listings, own) if listing for each in listing.items)
    instances = [each for each in {each.key: each for each in rows}.values() if (each.queued or span.start) <= span.end]
    around = (each for listing in evidence.get_all([RUNNING_RUNS, _runs(span)]) if listing for each in listing.items)
    known = {(each.dag, each.id): each for each in (*around, *runs) if (each.started or span.start) <= span.end}

    dags = _dags(own.items, instances, MOST_RIVALS if runs else MOST_DAGS)
    drawn = dags[: MOST_RIVALS + 1]
    evidence.want(*map(TasksOf, drawn))
    tries = _tries(evidence, own.items)
    workers = worker_counts(evidence, settings, span, instances)
    each = settings.installation.worker_concurrency
    limits = _limits(settings, instances, dags)
    if not settings.celery:
        each, limits = None, structs.replace(limits, values={s: n for s, n in limits.values.items() if s != WORKERS})
    past, changed = rebuild(
        instances,
        known.values(),
        limits,
        span.start,
        evidence.now,
        tasks={dag: tasks for dag in drawn if (tasks := evidence.get(TasksOf(dag), optional=dag != dags[0]))},
        tries=tries,
        worker_slots=[(time, count * each.limit) for time, count in workers] if each and each.limit else None,
        suspects=suspects(own.items) if suspects else None,
        capped={
            dag.id
            for dag in find_dags(evidence, dags, optional=True, by_name=MOST_DAGS).values()
            if dag.has_task_limits
        },
    )
    unread = everyone.total - len(everyone.items) if everyone else -1
    return Recall(past, changed, settings, workers, max(unread, own.total - len(own.items) or -1), own.complete)


def _dags(own: Sequence[TaskInstance], instances: Sequence[TaskInstance], most: int) -> list[str]:
    """The subject, then the DAGs that share its pools, then the busiest."""
    pools = {each.pool for each in own} - {"default_pool"}
    rows = Counter(each.dag for each in instances)
    sharing = Counter(each.dag for each in instances if each.pool in pools)
    rivals = sorted(rows, key=lambda dag: (-sharing[dag], -rows[dag], dag))
    return list(dict.fromkeys([*(each.dag for each in own[:1]), *rivals[:most]]))


def _limits(settings: Settings, instances: Sequence[TaskInstance], dags: Sequence[str]) -> Limits:
    """Today's. A task that ran only once cannot have met a limit of its own, so its source is not searched."""
    counts = Counter((each.dag, each.task) for each in instances)
    kinds = {(each.dag, counts[each.dag, each.task] > 1 and each.task): each for each in instances if each.dag in dags}
    more = [Setting("max_active_runs", dag) for dag in dags]
    limits = settings.limits([*kinds.values(), *{each.pool: each for each in instances}.values()])
    values = {setting: settings.value(setting) for setting in more}
    return limits.changed({setting: each.limit for setting, each in values.items() if each and each.limit is not None})


def _tries(evidence: Evidence, own: Sequence[TaskInstance]) -> dict[TaskKey, Sequence[TaskInstance]]:
    retried = sorted((each for each in own if each.try_number > 1), key=lambda each: each.ended or evidence.now)
    keys = [each.key for each in retried[-MOST_RETRIED:]]
    found = evidence.get_all((Tries(*key) for key in keys), optional=True)
    return {key: tries for key, tries in zip(keys, found, strict=True) if tries}


def worker_counts(evidence: Evidence, settings: Settings, span: Span, instances: Sequence[TaskInstance]) -> Steps:
    """From Composer's metric; else as stated; else the most hosts that ran tasks, which is the fewest there were."""
    measured = evidence.get(_worker_count(span)) if evidence.site.composer else None
    if points := measured.points() if measured else ():
        steps = [(-inf, points[0].value)]
        for at, count in points:
            steps += [(at.timestamp() - _worker_count(span).period, count)] if count != steps[-1][1] else []
        return steps
    if stated := evidence.site.workers:
        return [(-inf, stated)]
    hosts = {each.hostname for each in instances if each.hostname and not in_own_pod(each)}
    return [(-inf, min(max(len(hosts), settings.workers.limit or 1), settings.installation.max_workers or inf))]
