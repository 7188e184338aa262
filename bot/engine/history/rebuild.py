"""From Airflow's rows to a Past."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from math import inf

from bot.engine.gates import WORKERS, Limits
from bot.engine.history import lag, plateaus
from bot.engine.history.curves import Steps
from bot.engine.history.links import link
from bot.engine.history.past import Past
from bot.engine.history.plateaus import Plateau
from bot.engine.history.turns import TaskKey
from bot.model.airflow import Run, Task, TaskInstance
from bot.model.limits import Setting


def rebuild(
    instances: Iterable[TaskInstance],
    runs: Iterable[Run],
    limits: Limits,
    since: datetime,
    now: datetime,
    *,
    tasks: Mapping[str, Sequence[Task]] | None = None,
    tries: Mapping[TaskKey, Sequence[TaskInstance]] | None = None,
    worker_slots: Steps | None = None,
    suspects: Collection[Setting] = (),
    capped: Collection[str] = (),
) -> tuple[Past, dict[Setting, Plateau]]:
    """The past from `since` on, and the limits that were not as `limits` has them today."""
    linked = link(instances, runs, limits, now.timestamp(), tasks or {}, tries or {})
    steps: dict[Setting, Steps] = {setting: ((-inf, value),) for setting, value in limits.values.items()}
    if worker_slots:
        steps[WORKERS] = worker_slots
    pace = lag.measure([turn for run in linked.values() for turn in run.turns])
    past = Past(linked, limits, steps, since.timestamp(), pace)
    return past, plateaus.revise(past, suspects, capped)
