"""The change that would have spared a run its waiting, found by replaying it."""

from typing import NamedTuple

from msgspec import structs

from bot.answers.voice import Voice
from bot.engine.gates import WORKERS
from bot.engine.history.costs import Cost
from bot.engine.history.recall import Recall
from bot.engine.lookup import find_pools
from bot.engine.source import in_source
from bot.engine.whatif.review import Review
from bot.model.evidence import Evidence
from bot.model.limits import Setting
from bot.model.report import Change, Step
from bot.playbooks.platform import Platform, platform_of
from bot.words.template import UNPRINTABLE, sentences

MOST_REPLAYED = 2  # runs, when the question is about many


class Advice(NamedTuple):
    changes: tuple[Change, ...] = ()
    steps: tuple[Step, ...] = ()
    next_limit: str | None = None


def advise(evidence: Evidence, recall: Recall, costs: list[Cost], voice: Voice) -> dict[Setting, Advice]:
    """Each limit is sized for the run that it delayed most. Those of one run are raised together."""
    advice: dict[Setting, Advice] = {}
    for key in list(dict.fromkeys(cost.worst for cost in costs))[:MOST_REPLAYED]:
        advice |= _for_run(evidence, Review(recall, key), [cost for cost in costs if cost.worst == key], voice)
    return advice


def _for_run(evidence: Evidence, review: Review, costs: list[Cost], voice: Voice) -> dict[Setting, Advice]:
    predictor, first = review.predictor, costs[0]
    limits = list(costs)
    values, took, still = _size(review, limits)
    if still and not predictor.gains(took):  # the next limit would have taken over at once
        limits.append(still)
        values, took, still = _size(review, limits)
    if not predictor.gains(took):
        return {first.setting: Advice(steps=(Step(label="lasting", text=voice.say("no_gain")),))}

    short = [cost for cost in limits if values[cost.setting] > max(cost.limit, _today(cost))]
    asked = {
        cost.setting: review.dials.change(cost.setting, cost.today or cost.limit, values[cost.setting])
        for cost in short
    }
    platform = platform_of(evidence)
    fitted = platform.fit(list(asked.values()))
    key = "outcome" if voice.question.dag and first.runs == 1 else "outcome_worst"
    outcome = _outcome(review, key, took, voice)
    outcome += voice.say("next_limit", what=voice.limit(still.setting), limit=still.limit) if still else ""
    if asked:
        text = voice.say("raise", changes=voice.listed([*map(voice.change, asked.values())]), outcome=outcome)
        text += "".join(voice.say(risk) for risk in dict.fromkeys(map(_risk, short)) if risk)
        text += "" if set(asked.values()) <= set(fitted) else voice.say("out_of_range")
        commands = [command for change in fitted if (command := pool_command(evidence, platform, change))]
        in_code = [(setting, change) for setting, change in asked.items() if setting.dag][:1]
        text = sentences(
            [text, *(where for setting, _ in in_code for where in _place(evidence, setting, voice))], voice.lang
        )
        code = next((f"{change.setting}={change.to}" for _, change in in_code), None)
        step = Step(label="lasting", text=text, command="\n".join(commands) or None, code=code)
        steps = platform.complete(step, list(asked.values()), fitted, voice.lang)
    else:
        steps = [Step(label="lasting", text=voice.say("raised_since", outcome=outcome))]

    def own(cost: Cost) -> tuple[Change, ...]:
        change = asked.get(cost.setting)
        return tuple(each for each in fitted if change and (each.setting, each.task) == (change.setting, change.task))

    advice = {cost.setting: Advice(own(cost)) for cost in costs[1:]}
    rest = tuple(each for each in fitted if not any(each in other.changes for other in advice.values()))
    return advice | {
        first.setting: Advice(rest, (*steps, *_free_sensors(review, first, voice)), still.cause if still else None)
    }


def _outcome(review: Review, key: str, took: float, voice: Voice) -> str:
    """A run that failed never showed how long all its tasks take."""
    actual = review.predictor.actual
    return voice.say(
        "outcome_failed" if review.run.run.state == "failed" else key, took=took, actual=actual, saved=actual - took
    )


def _size(review: Review, costs: list[Cost]) -> tuple[dict[Setting, int], float, Cost | None]:
    """The values that are enough, the duration with them, and the limit that would bind next."""
    predictor = review.predictor
    values, _ = predictor.enough([cost.setting for cost in costs], predictor.base)
    replay = predictor.replay(review.raised_to(values))
    still = next((cost for cost in predictor.binding(replay) if cost.setting not in values), None)
    return values, predictor.seconds(replay), still


def _place(evidence: Evidence, setting: Setting, voice: Voice) -> list[str]:
    where = in_source(evidence, setting)
    key = {True: "plan.edit_line", False: "plan.add_line"}.get(where["line"] and where["set_in_code"], "plan.in_file")
    return [voice.say(key, **where)] if where["file"] else []


def _today(cost: Cost) -> int:
    """Today's workers say little: there may be fewer only because they are idle."""
    return 0 if cost.setting == WORKERS else cost.today or 0


def _risk(cost: Cost) -> str | None:
    if cost.setting == WORKERS:
        return "risk_workers"
    if cost.setting.pool not in (None, "default_pool"):
        return "risk_pool"
    return "risk_one" if cost.limit == 1 else None


def _free_sensors(review: Review, cost: Cost, voice: Voice) -> list[Step]:
    predictor = review.predictor
    dags = tuple(holder.dag for holder in cost.holders if holder.sensors)
    sensors = (turn.instance for turn in review.past.turns if turn.instance.dag in dags and turn.instance.is_sensor)
    parked = {(each.dag, each.task): "up_for_reschedule" for each in sensors}
    if not parked:
        return []
    took = predictor.seconds(predictor.replay(structs.replace(predictor.base, parked=parked)))
    text = voice.say("reschedule", dags=dags, outcome=_outcome(review, "outcome", took, voice))
    return [Step(label="or", text=text)] if predictor.gains(took) else []


def pool_command(evidence: Evidence, platform: Platform, change: Change) -> str | None:
    """It repeats the description and the flag, which `pools set` would reset; so none for a pool not read."""
    name = change.setting.partition(".")[2]
    pools = find_pools(evidence, [name]) if name else {}
    if name not in pools:
        return None
    pool = pools[name]
    texts = [UNPRINTABLE.sub(" ", text) for text in (name, str(change.to), pool.description if pool else "")]
    flags = ["--include-deferred"] if pool and pool.include_deferred else []
    dashed = any(text.startswith("-") for text in texts)
    return platform.airflow_command(["pools", "set"], [*flags, "--", *texts] if dashed else [*texts, *flags])
