"""The smallest values that start the waiting work, found by asking the model of the scheduler."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct, structs

from bot.engine.gates import PARALLELISM, Gate, Limits, Waiting, admit, cost
from bot.model.limits import Setting


class Remedy(Struct, frozen=True):
    needed: dict[Setting, int]  # for the full settings, and for those that would fill next
    started: list[Waiting]  # of our own
    ahead: Counter[Setting]  # rivals that pass each setting before the last of our own
    used: Counter[Gate]  # afterwards


def remedy(
    limits: Limits, used: Mapping[Gate, int], own: list[Waiting], rivals: list[Waiting], most_in_flight: int
) -> Remedy:
    """Lifts every limit that holds our own tasks, up to `most_in_flight` queued and running tasks in all.

    A rival wins a tie, so the values hold whichever way the scheduler breaks it.
    """
    ours = {each.instance.key for each in own}
    lifted = {gate.setting for each in own for gate in limits.gates(each.instance)}
    kept = {setting: limit for setting, limit in limits.values.items() if setting not in lifted}
    unbounded = structs.replace(limits, values=kept | {PARALLELISM: most_in_flight})
    level = Counter(used)
    needed: dict[Setting, int] = {}
    passed: Counter[Setting] = Counter()
    ahead: Counter[Setting] = Counter()
    for instance, number in admit(unbounded, used, rivals + own).started:
        for gate in limits.gates(instance):
            level[gate] += number * cost(gate, instance)
            setting = gate.setting
            if instance.key not in ours:
                passed[setting] += number
            elif level[gate] > needed.get(setting, limits.values.get(setting, level[gate])):
                needed[setting], ahead[setting] = level[gate], passed[setting]
    parallelism = min(most_in_flight, limits.changed(needed).values.get(PARALLELISM, most_in_flight))
    after = admit(limits.changed(needed | {PARALLELISM: parallelism}), used, rivals + own)
    return Remedy(needed, [each for each in after.started if each.instance.key in ours], ahead, after.used)
