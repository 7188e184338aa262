"""Why something was slow: one run, a DAG over a span, or the whole environment."""

from datetime import timedelta
from statistics import median

from msgspec import structs

from bot.answers.history.findings import aside, delays, limit_findings
from bot.answers.history.pictures import shares, timeline
from bot.answers.history.subject import NoRun, chosen_runs, length
from bot.answers.voice import Voice
from bot.engine.history.costs import paths_in, tally
from bot.engine.history.path import LAG, STARTUP, WORK, Piece
from bot.engine.history.recall import Recall, recall_runs, recall_span, recent_runs
from bot.engine.whatif.review import Review
from bot.model.airflow import Run
from bot.model.evidence import Evidence
from bot.model.needs import Instances
from bot.model.question import Question, Span
from bot.model.report import Choice, Finding, Line, Report, Verdict
from bot.playbooks.library import Library

SLOWEST_NAMED = 3
VERDICTS: tuple[Verdict, ...] = ("throttled", "unknown", "waiting", "clear")


def answer(evidence: Evidence, question: Question, playbooks: Library) -> Report:
    voice = Voice(question)
    try:
        if question.dag is None:
            return _environment(evidence, voice)
        runs = chosen_runs(evidence, question)
        recall = recall_runs(evidence, runs)
        if recall is None:
            raise NoRun("unread")
    except NoRun as missing:
        words = voice.say(missing.key, run=question.run, **voice.span(question.span))
        return voice.error(words) if missing.key in ("unread", "no_such_run") else voice.report("unknown", words)
    reviews = [Review(recall, (run.dag, run.id)) for run in runs]
    return _one_run(evidence, reviews[0], voice) if len(runs) == 1 else _many_runs(evidence, reviews, voice)


def _one_run(evidence: Evidence, review: Review, voice: Voice) -> Report:
    run, whole = review.run.run, review.run.whole
    took = whole.ended - (whole.since if review.from_due else whole.started)
    others = _other_runs(evidence, run)
    usual = median(map(length, others)) if len(others) > 1 else None
    key = "so_far" if run.ended is None else "took_from_due" if review.from_due else "took_usual" if usual else "took"
    opening = voice.say(key, took=took, usual=usual)

    findings = limit_findings(evidence, review.recall, review.attribution, voice)
    findings += delays(review.pieces, review.past, took, others, voice)
    findings.sort(key=_order)
    verdict = _verdict(findings)
    lines = list(_slowest(evidence, review.pieces, took, others, voice, detail=verdict != "clear"))
    if verdict == "clear" and not review.recall.whole:
        verdict, headline, findings = "unknown", voice.say("headline_partial", opening=opening), []
    elif verdict == "clear":
        work = review.attribution.shares.get(WORK, 0)
        headline = voice.say("headline_clear", opening=opening, work=work)
        findings += aside(review, voice)
    else:
        headline = voice.say("headline", opening=opening, what=findings[0].headline)
    lines.append(Line(text=voice.about_run(run)))
    report = _report(evidence, verdict, headline, findings, lines, review.recall, voice)
    pictures = {"timeline": timeline(review.pieces, voice), "charts": shares(review.attribution, voice)}
    return structs.replace(report, actual_seconds=took, **pictures)


def _many_runs(evidence: Evidence, reviews: list[Review], voice: Voice) -> Report:
    recall = reviews[0].recall
    pieces = [piece for review in reviews for piece in review.pieces]
    slowest = max(reviews, key=lambda each: sum(p.seconds for p in each.pieces))
    opening = voice.say("runs", runs=len(reviews), **voice.span(voice.question.span))
    report = _over_span(evidence, recall, pieces, opening, voice)
    run = slowest.run.run
    line = Line(text=voice.say("slowest_run", run=run.id, took=sum(piece.seconds for piece in slowest.pieces)))
    choice = Choice(voice.say("open_slowest"), structs.replace(voice.question, run=run.id, span=None))
    return structs.replace(
        report, lines=(*report.lines, line), timeline=timeline(slowest.pieces, voice), choices=(choice,)
    )


def _environment(evidence: Evidence, voice: Voice) -> Report:
    span = voice.question.span or Span(evidence.now - timedelta(days=1), evidence.now)
    recall = recall_span(evidence, span)
    if recall is None:
        raise NoRun("unread")
    pieces = paths_in(recall.past, span, recall.settings.installation.startup_seconds)
    if not pieces:
        return voice.report("unknown", voice.say("nothing_ran", **voice.span(span)))
    runs = len({(piece.turn.instance.dag, piece.turn.instance.run) for piece in pieces})
    return _over_span(evidence, recall, pieces, voice.say("all_runs", runs=runs, **voice.span(span)), voice)


def _over_span(evidence: Evidence, recall: Recall, pieces: list[Piece], opening: str, voice: Voice) -> Report:
    attribution = tally(recall.past, pieces)
    total = sum(attribution.shares.values())
    findings = limit_findings(evidence, recall, attribution, voice) + delays(pieces, recall.past, total, [], voice)
    pool = voice.question.pool
    findings.sort(key=lambda each: (bool(pool) and each.pool != pool, _order(each)))
    verdict = _verdict(findings)
    if verdict == "clear" and recall.unread:
        verdict, headline, findings = "unknown", voice.say("headline_partial", opening=opening), []
    elif verdict == "clear":
        headline = voice.say("headline_clear", opening=opening, work=attribution.shares.get(WORK, 0))
    else:
        headline = voice.say("headline", opening=opening, what=findings[0].headline)
    lines = list(_slowest(evidence, pieces, total, [], voice, detail=verdict != "clear"))
    return structs.replace(
        _report(evidence, verdict, headline, findings, lines, recall, voice), charts=shares(attribution, voice)
    )


def _order(finding: Finding) -> tuple[int, float]:
    return VERDICTS.index(finding.verdict), -(finding.seconds or 0)


def _verdict(findings: list[Finding]) -> Verdict:
    return findings[0].verdict if findings else "clear"


def _report(
    evidence: Evidence,
    verdict: Verdict,
    headline: str,
    findings: list[Finding],
    lines: list[Line],
    recall: Recall,
    voice: Voice,
) -> Report:
    leads = bool(findings) and verdict != "clear"
    worded = [
        structs.replace(each, headline=headline if leads and not place else voice.say("sentence", what=each.headline))
        for place, each in enumerate(findings)
    ]
    return structs.replace(
        voice.report(verdict, headline),
        findings=tuple(worded),
        lines=tuple(lines),
        unseen=voice.unseen(evidence, recall),
    )


def _other_runs(evidence: Evidence, run: Run) -> list[Run]:
    listing = evidence.get(recent_runs(run.dag), optional=True)
    others = (each for each in (listing.items if listing else ()) if each.id != run.id)
    return sorted((each for each in others if each.state == "success" and each.started and each.ended), key=length)


def _slowest(
    evidence: Evidence, pieces: list[Piece], took: float, others: list[Run], voice: Voice, *, detail: bool
) -> list[Line]:
    """The tasks whose own work took the time, against a run of the usual length."""
    worked = sorted((piece for piece in pieces if piece.cause == WORK), key=lambda piece: -piece.seconds)
    usual = {}
    if others and worked and not detail:
        typical = others[(len(others) - 1) // 2]
        listing = evidence.get(Instances(dag=typical.dag, run=typical.id, most=500), optional=True)
        timed = (each for each in (listing.items if listing else ()) if each.started and each.ended)
        usual = {(each.task, each.map_index): length(each) for each in timed}
    parts: dict[str, str] = {}
    for piece in worked:
        instance = piece.turn.instance
        if len(parts) == SLOWEST_NAMED or piece.seconds < worked[0].seconds / 10:
            break
        before, task = usual.get((instance.task, instance.map_index)), voice.task(instance)
        parts.setdefault(
            task, voice.say("task_usual" if before else "task", task=task, took=piece.seconds, usual=before)
        )
    lines = [Line(label=voice.say("slowest"), text=" · ".join(parts.values()), detail=detail)] if parts else []
    gaps = sum(piece.seconds for piece in pieces if piece.cause in (LAG, STARTUP))
    if gaps > max(took / 4, 60):
        lines.append(Line(text=voice.say("handovers", seconds=gaps, tasks=len(worked))))
    return lines
