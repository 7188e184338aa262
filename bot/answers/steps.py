"""Changes as numbered lines, each with the command or the code that makes it."""

from collections.abc import Sequence

from bot.answers.history.advice import pool_command
from bot.answers.voice import Voice
from bot.engine.source import in_source
from bot.model.evidence import Evidence
from bot.model.limits import Name, Setting
from bot.model.report import Change, Line, Step
from bot.playbooks.platform import platform_of
from bot.words.template import sentences

IN_CODE: tuple[Name, ...] = (
    "max_active_tasks",
    "max_active_runs",
    "max_active_tis_per_dag",
    "max_active_tis_per_dagrun",
)


def step(evidence: Evidence, voice: Voice, label: str, changes: Sequence[Change], why: Sequence[str]) -> list[Line]:
    """Changes that are made in one go. Several in DAG code must differ only in their task."""
    first, platform = changes[0], platform_of(evidence)
    if first.setting in IN_CODE:
        text = sentences([_edit(evidence, voice, changes), *why], voice.lang)
        return [Line(label=label, text=text, code=f"{first.setting}={first.to}")]
    text = sentences([*(_raise(voice, each) for each in changes), *why], voice.lang)
    if first.setting.startswith("pool."):
        return [Line(label=label, text=text, code=pool_command(evidence, platform, first))]
    steps = platform.complete(Step(label="lasting", text=text), list(changes), list(changes), voice.lang)
    return [
        Line(label=None if place else label, text=each.text, code=each.command or each.code, terraform=each.terraform)
        for place, each in enumerate(steps)
    ]


def _raise(voice: Voice, change: Change) -> str:
    name, _, pool = change.setting.partition(".")
    what = voice.say("history.limit_pool", pool=pool) if pool else voice.say("history.limit_own", name=name)
    if change.from_ is None:
        return voice.say("plan.create" if pool else "plan.set", what=what, to=change.to)
    key = "plan.lower" if float(change.to) < float(change.from_) else "plan.raise"
    return voice.say(key, what=what, was=change.from_, to=change.to)


def _edit(evidence: Evidence, voice: Voice, changes: Sequence[Change]) -> str:
    first = changes[0]
    name = next(name for name in IN_CODE if name == first.setting)
    setting = Setting(name, first.dag, first.task)
    where = in_source(evidence, setting)
    what = voice.limit(setting)
    if len(changes) > 1:
        what = voice.say("plan.of_tasks", name=name, tasks=[each.task for each in changes])
    text = voice.say("plan.set" if first.from_ is None else "plan.raise", what=what, was=first.from_, to=first.to)
    if not where["file"]:
        return text
    key = "plan.in_file" if not where["line"] else "plan.edit_line" if where["set_in_code"] else "plan.add_line"
    return sentences([text, voice.say(key, **where)], voice.lang)
