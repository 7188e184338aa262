"""Which runs a question about the past means."""

from bot.engine.history.recall import MOST_RUNS, recent_runs
from bot.model.airflow import Run, TaskInstance
from bot.model.evidence import Evidence
from bot.model.needs import RunNamed, Runs
from bot.model.question import Question


class NoRun(Exception):
    """`key` names the words that say why there is nothing to look at."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


def chosen_runs(evidence: Evidence, question: Question) -> list[Run]:
    """The run named, those that overlap the span, or the last to finish."""
    dag, span = question.dag or "", question.span
    evidence.want(recent_runs(dag))
    if question.run:
        need = RunNamed(dag, question.run)
        failure = evidence.failure(need)
        if failure and failure.reason == "not_found":
            raise NoRun("no_such_run")
        run = evidence.get(need)
        if run is None or run.started is None:
            raise NoRun("not_started" if run else "unread")
        return [run]
    needs = [recent_runs(dag)]
    if span:
        ended = Runs(dag=dag, ended_after=span.start, started_before=span.end, most=MOST_RUNS)
        needs = [ended, Runs(dag=dag, states=("running",), started_before=span.end)]
    listings = evidence.get_all(needs)
    if listings[0] is None:
        raise NoRun("unread")
    runs = [run for listing in listings if listing for run in listing.items if run.started and (span or run.ended)]
    if not runs:
        raise NoRun("none_in_span" if span else "none_finished")
    return runs if span else runs[:1]


def length(timed: Run | TaskInstance) -> float:
    return (timed.ended - timed.started).total_seconds() if timed.started and timed.ended else 0
