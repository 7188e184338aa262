"""Airflow keeps no past limits. Today's stand in, except where the timestamps show that they were different."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from math import inf
from typing import NamedTuple

from msgspec import Struct

from bot.engine.gates import Gate
from bot.engine.history.curves import Spans
from bot.engine.history.past import Past, at_worker, wait_at
from bot.engine.history.turns import Turn
from bot.model.limits import Setting

OVERSHOOT = 1.0  # seconds above a limit that clocks and racing schedulers can explain
AT_PEAK = 0.7  # share of a wait that a gate must spend at its peak to be its cause
TIE = 0.9  # a setting that explains this share of what the best one does is as good an explanation
LEAST_PARALLELISM = 6  # an unseen parallelism is seldom lower, so other explanations come first


class Plateau(Struct, frozen=True):
    """A limit that was not today's, or that nobody would tell us."""

    level: int | None  # None: it was above today's and never reached
    alike: tuple[Setting, ...] = ()  # others that levelled off just the same


class Sighting(NamedTuple):
    """A turn that waited while a gate stood at its peak, and went in as soon as another came out."""

    turn: Turn
    level: int
    seconds: float


def revise(past: Past, suspects: Collection[Setting] = (), capped: Collection[str] = ()) -> dict[Setting, Plateau]:
    """Correct the past's limits. Among equal explanations, `suspects` win. `capped` DAGs have some per-task limit."""
    found = {setting: Plateau(None) for setting in list(past.steps) if _drop_if_exceeded(past, setting)}
    for worker in (False, True):
        seen = _sightings(past, worker)
        level = {setting: max(each.level for each in sightings) for setting, sightings in seen.items()}
        order = {
            setting: _likelihood(setting, level[setting], setting in suspects or setting in found, past, capped)
            for setting in seen
        }
        shared: defaultdict[Turn, list[Setting]] = defaultdict(list)
        for setting, sightings in seen.items():
            for each in sightings:
                shared[each.turn].append(setting)
        weight = {setting: sum(each.seconds for each in sightings) for setting, sightings in seen.items()}
        taken: set[Turn] = set()
        for best in sorted(seen, key=lambda setting: -weight[setting]):
            left = [each for each in seen[best] if each.turn not in taken]
            if 2 * len(left) <= len(seen[best]):
                continue
            longest = max(left, key=lambda each: each.seconds).turn
            tied = sorted((s for s in shared[longest] if weight[s] >= TIE * weight[best]), key=order.__getitem__)
            chosen, *others = tied
            taken.update(each.turn for each in seen[chosen])
            _apply(past, chosen, seen[chosen])
            sure = order[chosen] == 0
            found[chosen] = Plateau(level[chosen], () if sure else tuple(s for s in others if order[s] < 7))
    return found


def _drop_if_exceeded(past: Past, setting: Setting) -> bool:
    steps = past.steps[setting]
    if len(steps) > 1:
        return False
    limit = steps[0][1]
    gates = [gate for gate in past.gates_of.get(setting, ()) if _demand(past, gate) > limit]
    spans = (Spans(past.curve(gate).lacking(0, steps)).intervals for gate in gates)
    over = [end for intervals in spans for start, end in intervals if end - start > OVERSHOOT]
    if over:
        past.revise(setting, [(-inf, inf), (max(over), limit)])
    return bool(over)


def _demand(past: Past, gate: Gate) -> int:
    return sum(turn.gates[gate] for turn in past.users[gate])


def _sightings(past: Past, worker: bool) -> dict[Setting, list[Sighting]]:
    peaks: dict[tuple[Gate, int], tuple[Spans, Spans]] = {}
    seen: defaultdict[Setting, list[Sighting]] = defaultdict(list)
    for turn, gate, slots in _unexplained(past, worker):
        curve, patience = past.curve(gate), past.patience(gate)
        start, end = wait_at(gate, turn)
        start, level = max(start, past.since), curve.peak_before(end)
        if curve.at(end) > level or (turn.guessed and not worker and level < 2):
            continue
        if (gate, slots) not in peaks:
            intervals = curve.at_peak(slots)
            peaks[gate, slots] = Spans(intervals), Spans(intervals, patience)
        exactly, roughly = peaks[gate, slots]
        if exactly.overlap(end - patience, end) and roughly.overlap(start, end) >= AT_PEAK * (end - start - patience):
            seen[gate.setting].append(Sighting(turn, level, end - start))
    return seen


def _unexplained(past: Past, worker: bool) -> Iterator[tuple[Turn, Gate, int]]:
    patience = past.lag.worker_patience if worker else past.lag.patience
    for turn in past.turns:
        wait = turn.started - turn.queued if worker else turn.queued - max(turn.scheduled, past.since)
        if wait > 1.5 * patience and past.unexplained(turn, worker=worker) > max(1.5 * patience, wait / 2):
            for gate, slots in turn.gates.items():
                if at_worker(gate) == worker and len(past.users[gate]) > 1:
                    yield turn, gate, slots


def _likelihood(setting: Setting, level: int, suspect: bool, past: Past, capped: Collection[str]) -> int:
    """0 is the likeliest. A limit that is not seen comes before one that would have to have been changed."""
    unseen = setting not in past.steps
    if suspect:
        return 0
    if setting.task and unseen:
        return 8 if setting.dag not in capped else 1 if setting.name == "max_active_tis_per_dag" else 2
    if setting.name == "parallelism":
        return (3 if unseen else 6) if level >= LEAST_PARALLELISM else 7
    if setting.name == "pool":
        return 7 if setting.pool == "default_pool" else 4
    return 5


def _apply(past: Past, setting: Setting, sightings: list[Sighting]) -> None:
    """Each level held until the gate first rose above it."""
    steps, since = [], -inf
    for level in sorted({each.level for each in sightings}):
        until = min(past.curve(gate).passes(level) for gate in past.gates_of[setting])
        steps.append((since, float(level)))
        since = max(until, *(each.turn.started for each in sightings if each.level == level))
    if since < inf:
        today = past.steps[setting][-1][1] if setting in past.steps else inf
        steps.append((since, today if today > steps[-1][1] else inf))
    past.revise(setting, steps)
