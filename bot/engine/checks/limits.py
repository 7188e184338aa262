"""Scheduled tasks behind full limits: who holds each one, and the values that start them."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from bot.engine.checks.hidden import Held
from bot.engine.checks.queues import stuck_in_queue, uses_celery, workers_full
from bot.engine.facts import GateFacts
from bot.engine.gates import PARALLELISM, WORKERS, Gate, Waiting, admit
from bot.engine.holders import PARENTS, holders_of
from bot.engine.remedy import remedy
from bot.engine.scene import Scene
from bot.engine.source import in_source
from bot.model.limits import Setting, Value
from bot.model.needs import Instances

UNKNOWN_ROOM = 100  # the most tasks that advice adds at once where the workers' capacity is not known


class Bottlenecks:
    def __init__(self, scene: Scene, held: Held) -> None:
        self.scene = scene
        self.behind: dict[Setting, list[Waiting]] = {}
        self.gates: dict[Setting, set[Gate]] = {}
        for each, gates in held:
            for gate in gates:
                self.behind.setdefault(gate.setting, []).append(each)
                self.gates.setdefault(gate.setting, set()).add(gate)
        self.rivals = self._rivals()
        self.limits = scene.limits(*self.rivals)
        self.stuck = stuck_in_queue(scene) if held else []
        served = {each.queue for each in scene.live.holders if each.state == "running"}
        self.behind_busy_workers = [each for each in self.stuck if each.queue in served]
        self.symptoms = {setting for setting in self.gates if self._is_symptom(setting)}
        self.own = [each for each, gates in held if any(gate.setting not in self.symptoms for gate in gates)]
        self.only_stuck = [each for each, gates in held if all(gate.setting in self.symptoms for gate in gates)]
        self.used = admit(self.limits, scene.used, scene.scheduled).used if held else scene.used
        self.ceiling, most = self._ceiling()
        self.remedy = remedy(self.limits, self.used, self.own, self.rivals, most)

    @property
    def arriving(self) -> int:
        """Tasks that the advice sends to the workers."""
        return self.remedy.used[Gate(PARALLELISM)] - self.used[Gate(PARALLELISM)]

    @property
    def symptom(self) -> str | None:
        """The limit that our tasks still wait behind once the queued ones run."""
        return min(map(_name, self.symptoms - self.remedy.needed.keys()), default=None)

    def behind_workers(self) -> dict[str, int]:
        """By queue, our scheduled tasks that wait for the workers as well, or in the end only for them."""
        queues: Counter[str] = Counter()
        for instance, number in self.only_stuck:
            gates = {gate for gate in self.limits.gates(instance) if gate.setting in self.symptoms}
            queues[next(each.queue for each in self.stuck if gates & self.limits.held(each).keys())] += number
        if self._no_worker_free:
            for instance, number in self.own:
                queues[instance.queue] += number
        return queues

    def facts(self) -> Iterator[GateFacts]:
        for setting in dict.fromkeys([*self.behind, *self.remedy.needed]):
            yield self._facts(setting)

    @cached_property
    def _no_worker_free(self) -> bool:
        backed_up = {each.queue for each in self.behind_busy_workers} & {each.queue for each, _ in self.own}
        counted = not self.scene.settings.workers.inferred
        return bool(self.own) and (bool(backed_up) or (counted and workers_full(self.scene)))

    def _is_symptom(self, setting: Setting) -> bool:
        """Busy workers explain any gate that their queue reaches; tasks that nobody takes, one that they half fill."""
        busy, stuck = self.limits.occupancy(self.behind_busy_workers), self.limits.occupancy(self.stuck)
        explained = all(busy[gate] or 0 < self.scene.used[gate] <= 2 * stuck[gate] for gate in self.gates[setting])
        return explained and not self._too_small(setting)

    def _rivals(self) -> list[Waiting]:
        """Other DAGs' tasks that wait at the same full gates."""
        shared = [setting.pool for setting in self.behind if setting.dag is None]
        pools = [None] if None in shared else shared
        others = [each for pool in pools for each in self.scene.live.others_scheduled(pool)]
        # In a question about one task or pool, the rest of the same DAGs compete too.
        same = [each for dag in self.scene.live.dag_ids for each in self.scene.live.waiting(dag)] if self.behind else []
        others += [
            each for each in same if each.instance.state == "scheduled" and not self.scene.concerns(each.instance)
        ]
        paused = self.scene.paused(each.instance.dag for each in others)
        return [each for each in others if each.instance.dag not in paused]

    def _too_small(self, setting: Setting) -> bool:
        return setting.name == "pool" and self._largest(setting) > self.limits.values[setting]

    def _largest(self, setting: Setting) -> int:
        return max((each.instance.pool_slots for each in self.behind.get(setting, ())), default=1)

    def _ceiling(self) -> tuple[str, int]:
        """How many tasks may be queued and running in all once the advice is taken, and what sets that."""
        settings, in_flight = self.scene.settings, self.used[Gate(PARALLELISM)]
        capacity, installation = self.limits.values.get(WORKERS), settings.installation
        if installation.max_workers and installation.worker_concurrency and installation.worker_concurrency.limit:
            capacity = installation.max_workers * installation.worker_concurrency.limit
        elif self._no_worker_free:
            capacity = self.used[Gate(WORKERS)]
        demand = in_flight + sum(each.number for each in self.own + self.rivals)
        # Tasks on a queue that nobody serves take no worker.
        idle = 0 if self._no_worker_free else len(self.stuck)
        if capacity and self.own and (demand <= capacity or uses_celery(self.scene)):
            if capacity + idle > in_flight:
                return "workers", capacity + idle
            if self._no_worker_free:
                return "workers", in_flight + capacity  # the workers must grow too: at most double them
        if (parallelism := self.limits.values.get(PARALLELISM, 0)) > in_flight:
            return "parallelism", parallelism
        return "unknown", in_flight + UNKNOWN_ROOM

    def _facts(self, setting: Setting) -> GateFacts:
        scene, limits, live = self.scene, self.limits, self.scene.live
        full = setting in self.behind
        passing = [each for each in self.own if setting in {gate.setting for gate in limits.gates(each.instance)}]
        waiting = self.behind.get(setting, passing)
        gates = self.gates.get(setting) or {
            g for e in passing for g in limits.gates(e.instance) if g.setting == setting
        }
        busiest = max(sorted(gates, key=str), key=lambda gate: self.used[gate])
        held = [(each, n * slots) for each, n in self._occupants(setting) if (slots := limits.held(each).get(busiest))]
        keys = {each.instance.key for each in waiting}
        starts = sum(each.number for each in self.remedy.started if each.instance.key in keys)
        number = sum(each.number for each in waiting)
        value = scene.settings.value(setting)
        stuck = {each.key for each in self.stuck}
        facts = GateFacts(
            gate=setting.name,
            dag=setting.dag,
            task=setting.task,
            pool=setting.pool,
            full=full,
            tasks=tuple(sorted({each.task for each, _ in waiting})),
            also_full=self._met(waiting, self.behind, but={setting, *self.symptoms}) if full else (),
            symptom=setting in self.symptoms and setting not in self.remedy.needed,
            limit=limits.values[setting],
            used=self.used[busiest],
            waiting=number,
            oldest=scene.oldest(waiting) if full else None,
            holders=holders_of(live, held) if full else (),
            inferred=bool(value and value.inferred),
            needed=self.remedy.needed.get(setting, limits.values[setting]),
            starts=starts,
            together=self._met(waiting, self.remedy.needed, but={setting}),
            ahead=self.remedy.ahead[setting],
            top_priority=max((each.priority for each, _ in self.rivals), default=1),
            unread_caps=self._unread_caps(waiting),
            ceiling=self.ceiling if starts < number else None,
            per_run=busiest.run is not None,
            queued=sum(slots for each, slots in held if each.key in stuck),
            deferred=sum(slots for each, slots in held if each.state == "deferred"),
            hidden=scene.used[busiest] - sum(slots for _, slots in held) if live.holders_seen else 0,
            parents=sum(slots for each, slots in held if each.operator in PARENTS),
            largest=self._largest(setting) if setting.name == "pool" else 1,
            **self._next_limit(waiting, starts < number),
        )
        return replace(facts, **self._particulars(setting, facts, waiting))

    def _occupants(self, setting: Setting) -> list[Waiting]:
        live = self.scene.live
        pool = live.pools.get(setting.pool or "")
        if pool and pool.include_deferred and pool.deferred and not (live.backlog and live.backlog.complete):
            deferred = self.scene.evidence.get(Instances(pool=pool.name, states=("deferred",)), optional=True)
            return [Waiting(each) for each in live.holders + (deferred.items if deferred else ())]
        return self.scene.occupants

    def _met(self, waiting: list[Waiting], settings: Iterable[Setting], but: set[Setting]) -> tuple[str, ...]:
        """The names of those settings that lie on these tasks' way."""
        way = {gate.setting for each, _ in waiting for gate in self.limits.gates(each)} - but
        return tuple(dict.fromkeys(_name(setting) for setting in settings if setting in way))

    def _unread_caps(self, waiting: list[Waiting]) -> tuple[str, ...]:
        """Tasks that may have a cap of their own, which the advice cannot allow for."""
        caps: dict[tuple[str, str], list[Value | None]] = {}
        for each, _ in waiting:
            if (dag := self.scene.live.dags.get(each.dag)) and dag.has_task_limits:
                settings = [gate.setting for gate in self.limits.gates(each) if gate.setting.task]
                caps[each.dag, each.task] = [self.scene.settings.value(setting) for setting in settings]
        unread = (task for (_, task), own in caps.items() if None in own and not any(cap and cap.limit for cap in own))
        return tuple(sorted(set(unread)))

    def _next_limit(self, waiting: list[Waiting], capped: bool) -> dict[str, Any]:
        """The fullest of the limits that the advice leaves alone."""
        used = self.remedy.used.copy()
        used[Gate(WORKERS)] += self.arriving
        gates = {gate for each, _ in waiting for gate in self.limits.gates(each) + self.limits.worker_gates(each)}
        sizes = {
            g: size
            for g in gates
            if g.setting not in self.remedy.needed and (size := self.limits.values.get(g.setting))
        }
        if (
            self._no_worker_free
            or self.scene.settings.installation.max_workers
            or (capped and self.ceiling != "workers")
        ):
            sizes.pop(Gate(WORKERS), None)
        gate = max(sorted(sizes, key=str), key=lambda gate: used[gate] / sizes[gate], default=None)
        if capped and self.ceiling == "workers":
            gate = Gate(WORKERS)
        if gate not in sizes:
            return {"next_limit": gate and _name(gate.setting)}
        value = self.scene.settings.value(gate.setting)
        return {
            "next_limit": _name(gate.setting),
            "next_used": min(used[gate], sizes[gate]) if capped else used[gate],
            "next_size": sizes[gate],
            "next_estimated": bool(value and value.inferred),
        }

    def _particulars(self, setting: Setting, facts: GateFacts, waiting: list[Waiting]) -> dict[str, Any]:
        scene = self.scene
        if setting.name == "pool":
            pools = scene.live.pools
            if pool := pools.get(setting.pool or ""):
                return {"description": pool.description, "include_deferred": pool.include_deferred}
            similar = get_close_matches(setting.pool or "", pools, n=1, cutoff=0.8)
            return {"missing": not facts.inferred, "similar": next(iter(similar), None)}
        if setting.name == "parallelism":
            total, each = self.limits.values[setting], scene.settings.installation.parallelism
            configured = each.limit if each else None
            known = scene.settings.installation.schedulers
            multiple = total // configured if configured and total % configured == 0 else None
            counted = known.limit if known else None
            schedulers = (counted if known and known.origin == "api" else multiple or counted) or 1
            agrees = multiple == schedulers
            return {
                "schedulers": schedulers,
                "was": math.ceil(total / schedulers),
                "needed": math.ceil(facts.needed / schedulers),
                "configured": None if agrees else configured,
                "executor": scene.settings.executor if total == 1 else None,
            }
        runs = (scene.live.run(each.instance) for each in waiting)
        pinned = setting.task is not None and any(run and run.bundle_version for run in runs)
        return {"pinned": pinned, **in_source(scene.evidence, setting, facts.full)}


def _name(setting: Setting) -> str:
    return f"pool.{setting.pool}" if setting.pool else "worker_slots" if setting == WORKERS else setting.name
