"""Limits that the API does not give, found where the scheduler holds a task that the model would start."""

from collections import Counter
from datetime import timedelta

from msgspec import Struct

from bot.engine.gates import PARALLELISM, Gate, Limits, Waiting, admit
from bot.engine.scene import PASSED_OVER_SECONDS, Scene
from bot.engine.source import task_argument
from bot.model.airflow import TaskInstance
from bot.model.limits import Setting
from bot.model.needs import CodeOf, Dependencies

MOST_ASKED = 4  # tasks put to Airflow's own dependency checks
BATCH = 16  # candidates that the scheduler takes in one loop, by default
DEFAULT_PARALLELISM = 32
LONG_SECONDS = 60

Held = list[tuple[Waiting, tuple[Gate, ...]]]


class Sorting(Struct, frozen=True):
    held: Held
    starting: list[Waiting]  # the scheduler has yet to consider them
    unexplained: list[Waiting]  # it has, and left them


def sort_scheduled(scene: Scene) -> Sorting:
    """Sorts the subject's scheduled tasks, noting in the settings each limit that only a plateau shows."""
    _ask_airflow(scene, [each for each in scene.scheduled if _cap_unknown(scene, each.instance)])
    sorting = _sort(scene)
    for infer in (_ask_airflow, _task_plateau, _pool_plateau, _parallelism_plateau):
        if sorting.unexplained and scene.live.holders_seen and infer(scene, sorting.unexplained):
            sorting = _sort(scene)
    if not sorting.unexplained:
        return sorting
    # Gates that would fill only if the unexplained tasks started hold nothing yet.
    limits = scene.limits()
    full = [(each, limits.full(limits.gates(each.instance), scene.used, each.instance)) for each in scene.scheduled]
    return Sorting([pair for pair in full if pair[1]], [], [each for each, gates in full if not gates])


def hog(scene: Scene, victims: list[Waiting]) -> Waiting | None:
    """Another DAG's backlog that ranks ahead of these and is deep enough to fill the scheduler's batch."""
    dags = {each.instance.dag for each in victims}
    lowest = min(each.instance.priority for each in victims)
    rivals = [each for each in scene.scheduled + scene.live.others_scheduled() if each.instance.dag not in dags]
    # The scheduler's query leaves out paused DAGs and full pools.
    paused = scene.paused(each.instance.dag for each in rivals)
    pools = scene.live.pools.values()
    full = {pool.name for pool in pools if 0 <= pool.slots <= scene.used[Gate(Setting("pool", pool=pool.name))]}
    rivals = [each for each in rivals if each.instance.dag not in paused and each.instance.pool not in full]
    depth: Counter[str] = Counter()
    for instance, number in rivals:
        depth[instance.dag] += number * (instance.priority >= lowest)
    for dag, number in depth.most_common(1):
        if number >= BATCH:
            top = max((each.instance for each in rivals if each.instance.dag == dag), key=lambda each: each.priority)
            return Waiting(top, number)
    return None


def _sort(scene: Scene) -> Sorting:
    limits = scene.limits()
    first = admit(limits, scene.used, scene.scheduled)
    late: list[Waiting] = []
    starting: list[Waiting] = []
    for each in first.started:
        (late if _passed_over(scene, each.instance) else starting).append(each)
    if not late:
        return Sorting(first.held, starting, [])
    # A slot freed a moment ago is no sign of a hidden limit.
    recent = scene.used.copy()
    for instance in scene.live.just_ended:
        recent.update(limits.held(instance, "running"))
    second = admit(limits, recent, late)
    held = list(first.held)
    for each, gates in second.held:
        if contested := tuple(gate for gate in gates if _contested(scene, limits, gate)):
            held.append((each, contested))
        else:
            starting.append(each)
    if _ramping_up(scene) and (scene.oldest(second.started) or 0) < LONG_SECONDS and not hog(scene, late):
        return Sorting(held, starting + second.started, [])
    return Sorting(held, starting, second.started)


def _passed_over(scene: Scene, instance: TaskInstance) -> bool:
    since = scene.ready_since(instance)
    old = scene.passed_over(scene.live.run(instance), since) or (scene.live.age(since) or 0) >= 10
    return old and not (instance.scheduled is None and _just_released(scene, instance))


def _just_released(scene: Scene, instance: TaskInstance) -> bool:
    """Airflow 2 does not date a wait, and in a large run the upstream task may not be among those read."""
    ended = {
        each.task
        for each in scene.live.just_ended
        if (each.dag, each.run) == (instance.dag, instance.run)
        and each.task != instance.task
        and (each.map_index == instance.map_index or -1 in (each.map_index, instance.map_index))
    }
    return any(instance.task in task.downstream for name in ended if (task := scene.tasks(instance.dag).get(name)))


def _contested(scene: Scene, limits: Limits, gate: Gate) -> bool:
    others = scene.live.others_scheduled(gate.setting.pool) if gate.setting.dag is None else []
    return any(gate in limits.gates(each.instance) for each in others)


def _ramping_up(scene: Scene) -> bool:
    lately = scene.live.now - timedelta(seconds=PASSED_OVER_SECONDS)
    return any(each.queued and each.queued > lately for each in scene.live.holders)


def _caps(scene: Scene, instance: TaskInstance) -> tuple[Gate, ...]:
    return Limits(version=scene.live.version, values={}).gates(instance)[:2]


def _cap_unknown(scene: Scene, instance: TaskInstance) -> bool:
    caps = _caps(scene, instance)
    return scene.used[caps[1]] > 0 and any(scene.settings.value(gate.setting) is None for gate in caps)


def _with_caps(scene: Scene, waiting: list[Waiting]) -> list[TaskInstance]:
    """One instance of each task that may have a cap and has others active, from its busiest run."""
    capped = [each for each, _ in waiting if (dag := scene.live.dags.get(each.dag)) and dag.has_task_limits]
    capped.sort(key=lambda each: scene.used[_caps(scene, each)[0]])
    return [
        each for each in {(each.dag, each.task): each for each in capped}.values() if scene.used[_caps(scene, each)[1]]
    ]


def _question(instance: TaskInstance) -> Dependencies:
    return Dependencies(instance.dag, instance.run, instance.task, instance.map_index)


def _ask_airflow(scene: Scene, waiting: list[Waiting]) -> bool:
    """Its check names a cap that is reached, though not its value: that is the number now active."""
    asked = _with_caps(scene, waiting)[:MOST_ASKED]
    answers = scene.evidence.get_all(map(_question, asked), optional=True)
    hits = [
        gate
        for instance, failed in zip(asked, answers, strict=True)
        for gate in _caps(scene, instance)
        if gate.setting.name in (failed or ()) and scene.used[gate]
    ]
    for gate in hits:
        known = scene.settings.value(gate.setting)
        if known is None or known.limit is None or known.limit > scene.used[gate]:
            scene.settings.infer(gate.setting, scene.used[gate])
    return bool(hits)


def _task_plateau(scene: Scene, waiting: list[Waiting]) -> bool:
    found = False
    for place, instance in enumerate(_with_caps(scene, waiting)):
        if place >= MOST_ASKED and not found:
            break
        per_run, per_dag = _caps(scene, instance)
        # Airflow's check leaves queued tasks out, so its silence counts only if there are none.
        queued = any(each.state == "queued" and per_dag in _caps(scene, each) for each in scene.live.holders)
        failed = scene.evidence.get(_question(instance), optional=True) if place < MOST_ASKED else None
        reached = [gate for gate in (per_dag, per_run) if gate.setting.name in (failed or ())]
        if failed is not None and not reached and not queued:
            continue
        code = scene.evidence.get(CodeOf(instance.dag))
        open_caps = [gate for gate in (per_dag, per_run) if scene.settings.value(gate.setting) is None]
        named = [gate for gate in open_caps if task_argument(code, instance.task, gate.setting.name).named]
        if gate := next((gate for gate in reached or named or open_caps if scene.used[gate]), None):
            scene.settings.infer(gate.setting, scene.used[gate])
            found = True
    return found


def _pool_plateau(scene: Scene, waiting: list[Waiting]) -> bool:
    gates = {Gate(Setting("pool", pool=each.pool)) for each, _ in waiting if each.pool != "default_pool"}
    unseen = [gate for gate in gates if scene.settings.value(gate.setting) is None and scene.used[gate]]
    for gate in unseen:
        scene.settings.infer(gate.setting, scene.used[gate])
    return bool(unseen)


def _parallelism_plateau(scene: Scene, waiting: list[Waiting]) -> bool:
    held = scene.used[Gate(PARALLELISM)]
    limits = scene.limits()
    others = {gate.setting for each, _ in waiting for gate in limits.gates(each) if gate.setting.task is None}
    looping = any(scene.passed_over(scene.live.run(each), scene.ready_since(each)) for each, _ in waiting)
    fresh = any((run := scene.live.run(each)) and (scene.live.age(run.last_examined) or 0) < 10 for each, _ in waiting)
    if not (held and looping and fresh) or any(scene.settings.value(each) is None for each in others - {PARALLELISM}):
        return False
    known = scene.settings.value(PARALLELISM)
    if known is None:
        likely = held % DEFAULT_PARALLELISM == 0 or not (_ramping_up(scene) and hog(scene, waiting))
    else:  # the web server's config, or the number of schedulers, may be out of date
        steady = not _ramping_up(scene) and not scene.live.just_ended
        likely = known.origin != "stated" and steady and not hog(scene, waiting)
    if likely:
        scene.settings.infer(PARALLELISM, held)
    return likely
