"""The words that answers about the past share."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.answers.unseen import unseen
from bot.engine.history.recall import Recall
from bot.model.airflow import Run, TaskInstance
from bot.model.evidence import Evidence
from bot.model.limits import Setting
from bot.model.question import Question, Span
from bot.model.report import Change, Kind, Report, Verdict
from bot.words import say


class Voice:
    def __init__(self, question: Question, kind: Kind = "history") -> None:
        self.question, self.kind, self.lang = question, kind, question.lang

    def say(self, key: str, /, **facts: object) -> str:
        """A key with no file is looked up in this kind of answer's own."""
        return say(key if "." in key else f"{self.kind}.{key}", self.lang, **{"dag": self.question.dag, **facts})

    def report(self, verdict: Verdict, headline: str) -> Report:
        return Report(verdict=verdict, kind=self.kind, headline=headline, question=self.question)

    def error(self, headline: str) -> Report:
        return Report(verdict="unknown", kind="error", headline=headline, question=self.question)

    def listed(self, parts: list[str], more: int = 0) -> str:
        text = self.say("history.and").join(parts)
        return self.say("history.and_more", text=text, more=more) if more > 0 else text

    def limit(self, setting: Setting) -> str:
        scope = "_of_dag" if setting.dag not in (None, self.question.dag) else ""
        key = setting.name if setting.dag is None else f"{'task' if setting.task else 'own'}{scope}"
        return self.say(
            f"history.limit_{key}", name=setting.name, dag=setting.dag, task=setting.task, pool=setting.pool
        )

    def change(self, change: Change) -> str:
        name, _, pool = change.setting.partition(".")
        scope = "_of_dag" if change.dag not in (None, self.question.dag) else ""
        key = "pool" if pool else f"{'task' if change.task else 'own'}{scope}"
        what = self.say(f"history.limit_{key}", name=name, dag=change.dag, task=change.task, pool=pool)
        counted = change.from_ is not None and not isinstance(change.from_, bool | str)
        return self.say("history.from_to" if counted else "history.to", what=what, was=change.from_, to=change.to)

    def task(self, instance: TaskInstance) -> str:
        index = f"[{instance.map_index}]" if instance.map_index >= 0 else ""
        return f"{instance.task}{index}" if self.question.dag else f"{instance.dag}.{instance.task}{index}"

    def local(self, time: datetime | None) -> datetime | None:
        return time and time.astimezone(ZoneInfo(self.question.timezone))

    def span(self, span: Span | None) -> dict[str, datetime | None]:
        return {"start": self.local(span.start), "end": self.local(span.end)} if span else {}

    def about_run(self, run: Run) -> str:
        key = "history.run_failed" if run.state == "failed" else "history.run"
        return self.say(key, run=run.id, started=self.local(run.started))

    def unseen(self, evidence: Evidence, recall: Recall) -> tuple[str, ...]:
        rows = [self.say("history.unread_rows", rows=recall.unread)] if recall.unread > 0 else []
        return (*unseen(evidence, self.lang), *rows)
