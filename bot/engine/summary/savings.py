"""The changes that would have saved the most time, and the capacity that was never needed."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from bot.engine.composer.ranges import workers_for
from bot.engine.gates import PARALLELISM, WORKERS
from bot.engine.history.costs import Cost
from bot.engine.plan import change_of
from bot.engine.plan.workers import Fleet, deepened, fleet_for
from bot.engine.scene import Scene
from bot.engine.summary import Day
from bot.engine.summary.waits import Sensors, Waits, peak
from bot.model.composer import ComposerConfig
from bot.model.limits import Setting
from bot.model.report import Change

MOST_SAVINGS = 3
WASTED_SECONDS = 3600
ONE_WORKER = 16  # the slots that can be counted on where the workers are not known
HEADROOM = 1.25
IDLE_SHARE = 0.3  # of a worker's CPU and memory
LEAST_TO_JUDGE = timedelta(hours=23)


class Saving(NamedTuple):
    changes: tuple[Change, ...]
    cost: Cost | None = None  # what it relieves
    sensors: Sensors | None = None
    next_limit: Setting | None = None  # what keeps it from going further


class Surplus(NamedTuple):
    load: int  # the most tasks at once
    workers: int  # always on
    each: int
    enough: int


def savings(scene: Scene, waits: Waits) -> list[Saving]:
    wasteful = (_free(each) for each in waits.sensors if each.seconds >= WASTED_SECONDS)
    options = [*(each for cost in waits.costs[: 2 * MOST_SAVINGS] for each in _cures(scene, waits, cost)), *wasteful]
    distinct: dict[tuple[Change, ...], Saving] = {}
    for option in options:
        distinct.setdefault(option.changes, option)
    return list(distinct.values())[:MOST_SAVINGS]


def surplus(scene: Scene, day: Day) -> Surplus | None:
    """Workers that are always on and that the day's peak, and the day before's, did not need."""
    each, site = scene.settings.installation.worker_concurrency, scene.evidence.site
    if not (_may_judge(day) and day.waits and each and each.limit):
        return None
    loads = [readings.load for readings in (day.readings, day.readings_before) if readings and readings.load]
    load = max([*loads, peak(day.waits.holding, day.span.start.timestamp(), day.span.end.timestamp())[0]])
    if not (day.whole or (day.readings and day.readings.load is not None)):
        return None
    environment = scene.evidence.get(ComposerConfig()) if site.composer else None
    # Hosts come and go, so without an autoscaler only a stated number is known to be always on.
    workers = environment.min_workers if environment else site.workers
    enough = max(2 if environment and environment.high_resilience else 1, workers_for(HEADROOM * load, each.limit))
    return Surplus(load, workers, each.limit, enough) if workers and enough < workers else None


def idle_workers(scene: Scene, day: Day) -> tuple[float, float] | None:
    """The highest shares of CPU and memory, if workers above the smallest size never used much of either."""
    environment = scene.evidence.get(ComposerConfig()) if day.readings else None
    if not (_may_judge(day) and day.readings and environment and (environment.part("worker").cpu or 0) > 0.5):
        return None
    cpu, memory = day.readings.cpu, day.readings.memory
    return (cpu, memory) if cpu is not None and memory is not None and max(cpu, memory) < IDLE_SHARE else None


def _may_judge(day: Day) -> bool:
    """Work that was held back, or that did not run at all, would have needed more."""
    strained = (day.waits and day.waits.costs) or (day.readings and (day.readings.evictions or day.readings.queued))
    return day.span.end - day.span.start >= LEAST_TO_JUDGE and bool(day.totals.tasks) and not strained


def _cures(scene: Scene, waits: Waits, cost: Cost) -> Iterator[Saving]:
    poking = max(cost.holders, key=lambda holder: holder.sensors, default=None)
    if poking and 2 * sum(holder.sensors for holder in cost.holders) >= cost.limit and poking.sensors:
        yield from (_free(each, cost) for each in waits.sensors if each.dag == poking.dag)
    wanted = cost.limit + cost.waiting
    if cost.setting == WORKERS:
        if changes := _more_workers(scene, waits, cost.limit, min(wanted, 2 * cost.limit)):
            yield Saving(changes, cost)
        return
    today = scene.settings.value(cost.setting)
    if today and (today.limit is None or today.limit > cost.limit):
        return  # raised since
    ceiling, next_limit = _ceiling(scene, waits, cost)
    if (to := min(wanted, ceiling)) > cost.limit:
        yield Saving((change_of(scene, cost.setting, to),), cost, next_limit=next_limit if to < wanted else None)


def _free(sensors: Sensors, cost: Cost | None = None) -> Saving:
    changes = (Change(setting="mode", from_="poke", to="reschedule", dag=sensors.dag, task=t) for t in sensors.tasks)
    return Saving(tuple(changes), cost, sensors)


def _ceiling(scene: Scene, waits: Waits, cost: Cost) -> tuple[int, Setting | None]:
    """As far as the workers and parallelism go. Where that is not known, no more than double."""
    if cost.setting.name == "max_active_runs":
        return 2 * cost.limit, None
    installation = scene.settings.installation
    each, parallelism = installation.worker_concurrency, scene.settings.value(PARALLELISM)
    workers = installation.max_workers or round(max(count for _, count in waits.workers))
    ceilings: list[tuple[int, Setting | None]] = [
        (workers * each.limit, WORKERS) if each and each.limit else (max(2 * cost.limit, ONE_WORKER), None)
    ]
    if parallelism and parallelism.limit and cost.setting != PARALLELISM:
        ceilings.append((parallelism.limit, PARALLELISM))
    return min(ceilings, key=lambda ceiling: ceiling[0])


def _more_workers(scene: Scene, waits: Waits, had: int, wanted: int) -> tuple[Change, ...]:
    installation = scene.settings.installation
    each, least, most = installation.worker_concurrency, installation.min_workers, installation.max_workers
    if not (each and each.limit):
        return ()
    if not most:
        return deepened(Fleet(round(waits.workers[-1][1]), each.limit), wanted).changes
    if had < most * each.limit:  # the autoscaler had more to give, but not in time
        ready = min(most, workers_for(wanted, each.limit))
        return (Change(setting="min_workers", from_=least, to=ready),) if ready > (least or 1) else ()
    fleet = fleet_for(scene.evidence, scene.settings, wanted)
    return fleet.changes if fleet else ()
