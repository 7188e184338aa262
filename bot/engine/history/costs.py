"""What each limit cost: the time by which it kept runs waiting on their critical paths, and who held it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from math import inf

from msgspec import Struct

from bot.engine.gates import Gate, Limits
from bot.engine.history.curves import Spans, Steps, value_at
from bot.engine.history.past import Past
from bot.engine.history.path import STALLED, Piece, cause_of, critical_path, matters
from bot.engine.history.rebuild import rebuild
from bot.engine.history.turns import RunKey
from bot.model.airflow import Run, TaskInstance
from bot.model.limits import Setting
from bot.model.question import Span
from bot.model.report import Holder

MOST_HOLDERS = 5


class Cost(Struct, frozen=True, kw_only=True):
    setting: Setting
    cause: str  # pool_full, max_active_tasks, worker_slots...
    seconds: float  # summed over the runs; time behind two full limits counts for both
    matters: bool  # it cost some run more than a sliver of its time
    limit: int  # as it was then; parallelism and workers are totals
    today: int | None  # None: not seen, or no limit
    runs: int  # how many it delayed
    waiting: int  # the most tasks, or runs, that waited at once
    delayed: tuple[tuple[str, float], ...]  # (DAG, seconds), the worst first
    worst: RunKey  # the run that it delayed most
    holders: tuple[Holder, ...]  # with their mean slots while it kept others waiting

    @property
    def inferred(self) -> bool:
        """Whether the limit was read off the timestamps."""
        return self.limit != self.today


class Attribution(Struct, frozen=True):
    costs: tuple[Cost, ...]  # the most costly first
    shares: dict[str, float]  # seconds by cause, "work" included; they add up to the runs' durations
    runs: int


def attribute(
    instances: Iterable[TaskInstance],
    runs: Iterable[Run],
    limits: Limits,
    span: Span,
    now: datetime,
    worker_slots: Steps | None = None,
) -> Attribution:
    """A whole environment over a span, from the task instances and runs that overlap it. Needs no DAG's graph."""
    past, _ = rebuild(instances, runs, limits, span.start, now, worker_slots=worker_slots)
    return tally(past, paths_in(past, span))


def paths_in(past: Past, span: Span, startup_seconds: float = 60) -> list[Piece]:
    """The parts of all critical paths that lie within the span."""
    start, end = span.start.timestamp(), span.end.timestamp()
    return [
        piece._replace(start=max(start, piece.start), end=min(end, piece.end))
        for run in past.runs.values()
        if run.turns
        for piece in critical_path(past, run, startup_seconds)
        if piece.end > start
        and piece.start < end
        and not (piece.cause == STALLED and piece.end == run.whole.ended > end)  # its later tasks were not read
    ]


def tally(past: Past, pieces: list[Piece]) -> Attribution:
    shares: defaultdict[str, float] = defaultdict(float)
    behind: defaultdict[Setting, defaultdict[Gate, list[Piece]]] = defaultdict(lambda: defaultdict(list))
    for piece in pieces:
        shares[piece.cause] += piece.seconds
        for gate in piece.gates:
            behind[gate.setting][gate].append(piece)
    costs = sorted((_cost(past, setting, gates) for setting, gates in behind.items()), key=lambda cost: -cost.seconds)
    return Attribution(tuple(costs), dict(shares), len({_run(piece) for piece in pieces}))


def _cost(past: Past, setting: Setting, behind: dict[Gate, list[Piece]]) -> Cost:
    pieces = [piece for each in behind.values() for piece in each]
    delayed: defaultdict[str, float] = defaultdict(float)
    runs: defaultdict[RunKey, float] = defaultdict(float)
    levels: defaultdict[float, float] = defaultdict(float)
    for piece in pieces:
        delayed[piece.turn.instance.dag] += piece.seconds
        runs[_run(piece)] += piece.seconds
        levels[value_at(past.steps[setting], (piece.start + piece.end) / 2)] += piece.seconds
    levels.pop(inf, None)
    worst = max(behind, key=lambda gate: sum(piece.seconds for piece in behind[gate]))
    longest = max(behind[worst], key=lambda piece: piece.seconds)
    return Cost(
        setting=setting,
        cause=cause_of(setting),
        seconds=sum(delayed.values()),
        matters=any(
            matters(lost, past.runs[key].whole.ended - past.runs[key].whole.since, past) for key, lost in runs.items()
        ),
        limit=round(max(levels, key=levels.__getitem__, default=past.curve(worst).peaks[-1])),
        today=past.limits.values.get(setting),
        runs=len(runs),
        worst=max(runs, key=runs.__getitem__),
        waiting=_waiting(past, worst, longest, delayed),
        delayed=tuple(sorted(delayed.items(), key=lambda each: -each[1])),
        holders=_holders(past, worst, Spans(sorted((piece.start, piece.end) for piece in behind[worst]))),
    )


def _waiting(past: Past, gate: Gate, piece: Piece, dags: Iterable[str]) -> int:
    """How many of these DAGs' turns were held back as this piece began."""
    time, wanted = piece.start + min(piece.seconds / 2, past.patience(gate)), set(dags)
    waits = (turn for start, _, _, turn in past.holds(gate) if turn.ready <= time < start)
    return max(1, sum(turn.instance.dag in wanted for turn in waits))


def _holders(past: Past, gate: Gate, waits: Spans) -> tuple[Holder, ...]:
    held: defaultdict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)  # slot-milliseconds
    longest: defaultdict[str, float] = defaultdict(float)
    for start, end, slots, turn in past.holds(gate):
        if overlap := waits.overlap(start, end):
            instance = turn.instance
            polling = instance.is_sensor and not turn.parked
            held[instance.dag][instance.task or instance.run, polling] += round(1000 * overlap * slots)
            longest[instance.dag] = max(longest[instance.dag], end - start)
    length = 1000 * waits.overlap(-inf, inf)
    top = sorted(held, key=lambda dag: -held[dag].total())[:MOST_HOLDERS]
    names = {dag: tuple(name for (name, _), _ in held[dag].most_common()) for dag in top}
    of_runs = gate.setting.name == "max_active_runs"
    return tuple(
        Holder(
            dag=dag,
            slots=max(1, round(held[dag].total() / length)),
            tasks=() if of_runs else names[dag],
            runs=names[dag] if of_runs else (),
            seconds=longest[dag],
            sensors=round(sum(share for (_, polling), share in held[dag].items() if polling) / length),
        )
        for dag in top
        if 20 * held[dag].total() >= held[top[0]].total()
    )


def _run(piece: Piece) -> RunKey:
    return piece.turn.instance.dag, piece.turn.instance.run
