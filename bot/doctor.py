"""Text or a Question in, a Report out: the one door for every front end."""

import logging
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import UTC, datetime
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Protocol
from urllib.parse import quote

from msgspec.structs import replace

from bot.config import Config
from bot.config.environment import Environment
from bot.engine.live import BACKLOG, HOLDERS, Live, want_live
from bot.engine.settings import want_settings
from bot.model.errors import UsageError
from bot.model.evidence import Evidence
from bot.model.needs import AirflowVersion, Dags
from bot.model.question import Language, Question, Vocabulary
from bot.model.report import Choice, Line, Report
from bot.model.snapshot import Snapshot
from bot.sources.fetcher import Fetcher
from bot.sources.threads import in_background, side_by_side
from bot.words import say

if TYPE_CHECKING:
    from bot.playbooks.library import Library

log = logging.getLogger(__name__)

DEADLINE = 10  # seconds for the evidence of a live answer
PAST_DEADLINE = 20  # for one that reads history
SEARCH_DEADLINE = 2  # for finding which environment has a DAG
MOST_RECORDED = 40  # DAGs in a snapshot of a whole environment
NEEDS_NO_EVIDENCE = {"explain": "explain", "help": "help", "other": "help"}


class Source(Protocol):
    def evidence(self, seconds: float) -> Evidence: ...


class Doctor:
    """Safe to share between threads. Outside faults come back as reports; only UsageError is raised."""

    def __init__(
        self,
        config: Config,
        *,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        sources: dict[str, Source] | None = None,
    ) -> None:
        self.config = config
        self._clock = clock
        self._sources: dict[str, Source] = sources or {
            name: Fetcher(name, environment, config.google_endpoints, clock)
            for name, environment in config.environments.items()
        }
        self._library: Future[Library] = in_background(self._load_library)  # while the first requests are under way

    @classmethod
    def replaying(cls, snapshot: Snapshot, config: Config | None = None) -> "Doctor":
        """Answers from a snapshot alone, with the config's playbooks, language and time zone."""
        from bot.sources.recorded import Recorded

        site = snapshot.site
        url = None if site.composer else "http://snapshot.invalid"
        environments = {site.name: Environment(composer=site.composer, airflow_url=url)}
        config = replace(config, environments=environments) if config else Config(environments=environments)
        return cls(config, clock=lambda: snapshot.taken, sources={site.name: Recorded(snapshot)})

    @property
    def playbooks(self) -> "Library":
        return self._library.result()

    def ask(
        self,
        text: str,
        environments: Sequence[str] | None = None,
        previous: Question | None = None,
        lang: Language | None = None,
    ) -> Report:
        """`environments`: the only ones that may be read or named. `previous`: the thread's last question."""
        allowed = [name for name in self._sources if environments is None or name in environments]
        if previous and previous.env not in allowed:
            previous = None
        from bot import questions

        def read(names: Vocabulary, now: datetime | None = None) -> Question:
            names = replace(names, environments=frozenset(allowed))
            zone = self.config.timezone
            question = questions.read(text, names, now=now or self._clock(), timezone=zone, previous=previous)
            return replace(question, lang=lang or question.lang)

        first = read(Vocabulary())
        if first.intent in ("explain", "help"):
            return self.answer(first)
        if not allowed:
            return _error(first, "no_environment") if first.intent != "other" else self.answer(first)
        guesses = questions.possible_ids(text)
        candidates = [first.env] if first.env else allowed
        if len(candidates) > 1:
            found = side_by_side(partial(self._recognise, read, guesses, text), candidates, len(candidates))
            readings = dict(zip(candidates, found, strict=True))
            if all(each.intent in NEEDS_NO_EVIDENCE for each in readings.values()):
                return self.answer(first)
            candidates = _likely(readings)
            if len(candidates) > 1:
                return _which_environment(first, {name: readings[name] for name in candidates})
        evidence = self._open(candidates[0], _deadline(first))
        return self._guarded(first, lambda: self._answer(evidence, _understand(evidence, read, guesses, text)))

    def answer(self, question: Question, seconds: float | None = None) -> Report:
        if question.intent in NEEDS_NO_EVIDENCE:
            return _in_words(question)
        names = [question.env] if question.env else list(self._sources)
        if len(names) > 1:
            return _which_environment(question, dict.fromkeys(names, question))
        if names[0] not in self._sources:
            return _error(question, "no_environment")
        evidence = self._open(names[0], seconds or _deadline(question))
        return self._guarded(question, lambda: self._answer(evidence, question))

    def vocabulary(self, environment: str) -> Vocabulary:
        from bot.answers.subject import vocabulary

        return vocabulary(self._open(environment, DEADLINE), whole=True)

    def record(self, question: Question) -> tuple[Snapshot, Report]:
        """The evidence for the usual questions about a DAG, or about everything, and the diagnosis."""
        evidence, dag = self._open(question.env or next(iter(self._sources)), 120), question.dag
        report = self._answer(evidence, question)
        if report.kind == "diagnosis":
            listing = evidence.get(Dags(), optional=True)
            every = (
                [*Live(evidence).dag_ids, *(each.id for each in (listing.items if listing else ()))] if not dag else []
            )
            for name in [dag, *dict.fromkeys(every)][: MOST_RECORDED + 1]:
                self._answer(evidence, Question(dag=name))
                self._answer(evidence, Question(intent="limits", dag=name))
            extra = [Question(intent="plan", tasks=1, dag=dag)]
            extra.append(Question(dag=dag, past=True) if dag else Question(intent="summary"))
            for each in extra:
                self._guarded(each, partial(self._answer, evidence, each))
        return Snapshot(site=evidence.site, taken=evidence.now, readings=evidence.readings), report

    def _load_library(self) -> "Library":
        from bot.playbooks.library import shared_library

        composer = any(environment.composer for environment in self.config.environments.values())
        return shared_library(self.config.playbooks, composer)

    def _open(self, environment: str, seconds: float) -> Evidence:
        evidence = self._sources[environment].evidence(seconds)
        want_live(evidence)
        want_settings(evidence)
        return evidence

    def _recognise(self, read: Callable[..., Question], guesses: tuple[str, ...], text: str, name: str) -> Question:
        evidence = self._sources[name].evidence(SEARCH_DEADLINE)
        want_live(evidence)
        question = _understand(evidence, read, guesses, text)
        # An environment that does not answer may have the DAG too.
        return replace(question, unsure=False, dag=question.typed) if evidence.failure(Dags()) else question

    def _answer(self, evidence: Evidence, question: Question) -> Report:
        from bot.answers import subject, unseen

        question = replace(question, env=evidence.site.name)
        if question.intent in NEEDS_NO_EVIDENCE:
            return _in_words(question)
        failure = evidence.failure(HOLDERS) and evidence.failure(Dags()) and evidence.failure(BACKLOG)
        if evidence.site.composer:
            from bot.answers import composer

            if refusal := composer.refusal(evidence, question, failure):
                return refusal
        elif failure:
            return unseen.unreadable(evidence, question, evidence.failure(AirflowVersion()) or failure)
        settled = subject.settle(evidence, question)
        if isinstance(settled, Report):
            return settled
        past = "history" if settled.past else "diagnosis"
        module = import_module(f"bot.answers.{past if settled.intent == 'diagnose' else settled.intent}")
        report: Report = module.answer(evidence, settled, self.playbooks)
        if evidence.site.composer:
            report = composer.finish(evidence, report)
        return _finish(evidence, report)

    def _guarded(self, question: Question, work: Callable[[], Report]) -> Report:
        try:
            return work()
        except UsageError:
            raise
        except Exception as error:
            # Where it happened, but not the message, which may quote what was read.
            log.error("%s while answering\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            return _error(question, "internal", problem=type(error).__name__)


def _understand(evidence: Evidence, read: Callable[..., Question], guesses: tuple[str, ...], text: str) -> Question:
    from bot.answers.subject import understand

    return understand(evidence, partial(read, now=evidence.now), guesses, text)


def _deadline(question: Question) -> float:
    return PAST_DEADLINE if question.past or question.intent in ("whatif", "summary") else DEADLINE


def _likely(readings: dict[str, Question]) -> list[str]:
    """The environments that know the subject exactly; failing that, nearly; failing that, all."""
    exact = [name for name, each in readings.items() if (each.dag or each.task or each.pool) and not each.typed]
    maybe = [name for name, each in readings.items() if each.dag or each.candidates]
    return exact or maybe or list(readings)


def _which_environment(question: Question, readings: dict[str, Question]) -> Report:
    choices = tuple(Choice(name, replace(each, env=name)) for name, each in readings.items())
    headline = say("diagnosis.which_environment", question.lang)
    return Report(verdict="unknown", kind="pick", headline=headline, question=question, choices=choices)


def _in_words(question: Question) -> Report:
    report: Report = import_module(f"bot.answers.{NEEDS_NO_EVIDENCE[question.intent]}").answer(question)
    return report


def _error(question: Question, key: str, **facts: object) -> Report:
    return Report(
        verdict="unknown", kind="error", headline=say(f"errors.{key}", question.lang, **facts), question=question
    )


def _finish(evidence: Evidence, report: Report) -> Report:
    from bot.answers.unseen import unseen

    question = report.question
    read_as = say("diagnosis.read_as", question.lang, typed=question.typed, dag=question.dag)
    link = evidence.site.airflow_url
    if link and question.dag:
        grid = "" if (evidence.get(AirflowVersion(), optional=True) or (3,)) >= (3,) else "/grid"
        link += f"/dags/{quote(question.dag, safe='')}{grid}"
    live = (reading.at for need, reading in evidence.readings.items() if need in (HOLDERS, BACKLOG))
    return replace(
        report,
        lines=report.lines + ((Line(text=read_as),) if question.typed and question.dag else ()),
        unseen=report.unseen or unseen(evidence, question.lang),
        link=report.link or link,
        as_of=min(live, default=evidence.now),
    )
