"""What a change would do: a finished run replayed under it, or else the tasks that wait now."""

from math import inf

from msgspec import structs

from bot.answers.history.findings import provenance
from bot.answers.history.subject import NoRun, chosen_runs
from bot.answers.voice import Voice
from bot.engine.gates import WORKERS
from bot.engine.history.costs import Cost
from bot.engine.history.path import cause_of, matters
from bot.engine.history.recall import recall_runs
from bot.engine.scene import Scene
from bot.engine.settings import Settings
from bot.engine.whatif.knobs import OF_DAG, Knob, Refusal, read_knob
from bot.engine.whatif.predict import Predictor
from bot.engine.whatif.present import outlook
from bot.engine.whatif.replay import Replay
from bot.engine.whatif.review import Review
from bot.engine.whatif.targets import SWITCHES, Trial, named, suspects, trial
from bot.model.airflow import Run
from bot.model.errors import UsageError
from bot.model.evidence import Evidence
from bot.model.needs import Pools
from bot.model.question import Question
from bot.model.report import Finding, Line, Report
from bot.playbooks.library import Library

CHANGES_NAMED = 3
ROUGH = 0.15  # a replay with no change that is further off than this makes a prediction rough


def answer(evidence: Evidence, question: Question, playbooks: Library) -> Report:
    voice = Voice(question, "whatif")
    try:
        if not question.settings:
            raise Refusal("which_setting")
        listing = evidence.get(Pools(), optional=True)
        pools = [pool.name for pool in listing.items] if listing else []
        knobs = [read_knob(key, value, pools) for key, value in question.settings.items()]
        try:
            run = _finished_run(evidence, question)
        except NoRun as missing:
            words = voice.say(f"history.{missing.key}", run=question.run, **voice.span(question.span))
            if missing.key != "unread":
                raise UsageError(words) from None
            return voice.error(words)
        return _replayed(evidence, run, knobs, voice) if run else _now(evidence, knobs, voice)
    except Refusal as refusal:
        raise UsageError(voice.say(refusal.key, **refusal.facts)) from None


def _finished_run(evidence: Evidence, question: Question) -> Run | None:
    try:
        runs = chosen_runs(evidence, question) if question.dag else []
    except NoRun as missing:
        if missing.key in ("none_finished", "not_started"):
            return None
        raise
    return max((run for run in runs if run.ended), key=lambda run: run.ended or evidence.now, default=None)


def _replayed(evidence: Evidence, run: Run, knobs: list[Knob], voice: Voice) -> Report:
    question = voice.question
    recall = recall_runs(evidence, [run], lambda own: suspects(knobs, question, own, Settings(evidence)))
    if recall is None:
        return voice.error(voice.say("history.unread"))
    about_runs = any(knob.name == "max_active_runs" for knob in knobs)
    review, past = Review(recall, (run.dag, run.id), count_late_start=about_runs), recall.past
    own = [turn.instance for turn in review.run.turns]
    instances = list({turn.instance.key: turn.instance for turn in past.turns if not turn.is_run}.values())
    knobs = [named(knob, question, review.bound, own) for knob in knobs]
    tried = trial(knobs, question, instances, review.dials, review.then, past.limits.values)

    predictor, scenario = review.predictor, review.scenario(tried)
    replay = predictor.replay(scenario)
    actual, predicted = predictor.actual, predictor.seconds(replay)
    if predicted == inf:
        return voice.report("blocked", voice.say("never", changes=_changes(tried, voice)))
    differs = abs(predicted - actual) > max(1, actual / 100)
    key = "same" if not differs else "sooner" if predicted < actual else "later"
    facts = {"predicted": predicted, "actual": actual, "gap": abs(actual - predicted) / max(actual, 1)}
    headline = voice.say(key, changes=_changes(tried, voice), **facts)

    still = predictor.binding(replay)
    words = [voice.say("binds", what=voice.limit(c.setting), limit=c.limit, seconds=c.seconds) for c in still[:2]]
    lines = [Line(label=voice.say("next"), text=" · ".join(words) or voice.say("nothing_binds"))]
    if len(tried.limits) == 1 and (enough := _enough(review, tried, voice)):
        lines.append(Line(label=voice.say("enough"), text=enough))
    lines.append(Line(label=voice.say("others"), text=_others(predictor, replay, voice)))
    lines.append(Line(label=voice.say("replayed"), text=_basis(review, tried, still, voice)))
    findings = [
        Finding(cause=cost.cause, binding=True, limit=cost.limit, waiting=cost.waiting, seconds=round(cost.seconds, 1))
        for cost in review.attribution.costs
        if cost.matters
    ]
    first = findings[0] if findings else Finding(cause="none", binding=False, verdict="clear")
    first = structs.replace(first, changes=tuple(tried.changes), next_limit=still[0].cause if still else None)
    return structs.replace(
        voice.report(first.verdict, headline),
        findings=(first, *findings[1:]),
        lines=tuple(lines),
        unseen=voice.unseen(evidence, recall),
        actual_seconds=round(actual, 1),
        predicted_seconds=round(predicted, 1),
    )


def _changes(tried: Trial, voice: Voice) -> str:
    switched: dict[str, list[str | None]] = {}
    for change in (each for each in tried.changes if each.setting in SWITCHES):
        task = change.task if change.dag == voice.question.dag else f"{change.dag}.{change.task}"
        switched.setdefault(f"{change.setting}={change.to!r}", []).append(task)
    parts = [voice.change(each) for each in tried.changes if each.setting not in SWITCHES]
    parts += [voice.say("parked", setting=setting, tasks=tasks) for setting, tasks in switched.items()]
    return voice.listed(parts[:CHANGES_NAMED], len(parts) - CHANGES_NAMED)


def _enough(review: Review, tried: Trial, voice: Voice) -> str | None:
    (setting,) = tried.limits
    values, took = review.predictor.enough([setting], review.scenario(tried))
    name = next(change.setting for change in tried.changes if change.setting not in SWITCHES)
    change = structs.replace(tried.dials.change(setting, None, values[setting], name), from_=None)
    return voice.say("enough_is", what=voice.change(change), took=took) if took < inf else None


def _others(predictor: Predictor, replay: Replay, voice: Voice) -> str:
    rivals = predictor.others(replay)
    shifts = sorted((each for each in rivals.items() if each[1]), key=lambda each: (each[1] < 0, -abs(each[1])))
    words = [
        voice.say("stuck" if shift == inf else "loses" if shift > 0 else "gains", dag=dag, seconds=abs(shift))
        for dag, shift in shifts[:CHANGES_NAMED]
    ]
    return " · ".join(words) or voice.say("unaffected" if rivals else "alone", rivals=len(rivals))


def _basis(review: Review, tried: Trial, still: list[Cost], voice: Voice) -> str:
    predictor, past = review.predictor, review.past
    notes = [voice.about_run(review.run.run), voice.say("lag", lag=round(past.lag.scheduler, 1))]
    for cost in review.attribution.costs:
        if cost.matters and cost.inferred:
            notes += [voice.say("limit_was", what=voice.limit(cost.setting)), *provenance(cost, review.recall, voice)]
    if abs(predictor.unchanged - predictor.actual) > max(ROUGH * predictor.actual, past.lag.patience):
        notes.append(voice.say("rough", unchanged=predictor.unchanged))
    idle = sum(seconds for cause, seconds in review.attribution.shares.items() if cause.startswith("unexplained"))
    if matters(idle, predictor.actual, past):
        notes.append(voice.say("kept", seconds=idle))
    if scaler := review.scenario(tried).autoscaler:
        notes.append(voice.say("scaling", delay=scaler.delay))
    elif tried.dials.worker_concurrency is None and review.recall.settings.installation.worker_concurrency is None:
        notes.append(voice.say("workers_unseen"))
    elif any(cost.setting == WORKERS for cost in still) and review.recall.settings.workers.inferred:
        notes += [voice.say("workers_counted", workers=review.dials.workers)] if WORKERS not in tried.limits else []
    return ("" if voice.lang == "ja" else " ").join(notes)


def _now(evidence: Evidence, knobs: list[Knob], voice: Voice) -> Report:
    question = voice.question
    scene = Scene(evidence, question.dag)
    if not scene.live.holders_seen:
        return voice.error(voice.say("history.unread"))
    seen = outlook(scene, question, knobs)
    if not seen.trial.changes:
        raise Refusal("which_dag", setting=next(knob.name for knob in knobs if knob.name in OF_DAG))
    key = "runs_start" if seen.runs_waiting else "starts" if seen.waiting else "none_wait"
    counts = {
        "waiting": seen.runs_waiting or seen.waiting,
        "starts": seen.runs_start if seen.runs_waiting else seen.starts,
    }
    headline = voice.say(key, changes=_changes(seen.trial, voice), **counts)
    lines = [Line(text=voice.say("freed", slots=seen.freed))] if seen.trial.parked else []
    if seen.still:
        lines.append(Line(label=voice.say("next"), text=voice.listed([*map(voice.limit, seen.still[:2])])))
    lines.append(Line(text=voice.say("no_run" if question.dag else "no_dag")))
    held = seen.bound[0] if seen.bound else None
    finding = Finding(
        cause="max_active_runs" if seen.runs_waiting else cause_of(held) if held else "none",
        binding=bool(counts["waiting"]),
        verdict="throttled" if counts["waiting"] else "clear",
        changes=tuple(seen.trial.changes),
        next_limit=cause_of(seen.still[0]) if seen.still else None,
        waiting=counts["waiting"],
        starts=counts["starts"],
    )
    return structs.replace(voice.report(finding.verdict, headline), findings=(finding,), lines=tuple(lines))
