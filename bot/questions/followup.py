"""What a question takes over from the one before it in a thread."""

from msgspec.structs import replace

from bot.model.question import Question
from bot.questions.lexicon import has, sketch
from bot.questions.names import Token

SUBJECT = ("dag", "task", "pool", "run", "unsure", "typed", "candidates")
# Without one of these cues, a message does not itself say what kind of answer it wants.
SAYS_KIND = (
    *("why", "trouble", "culprit", "usage", "diagnose", "what_if", "assignment", "change", "sizing"),
    *("limits", "value", "summary_named", "summary", "meaning", "define", "general"),
)


def follow(question: Question, previous: Question, found: list[Token]) -> Question:
    if previous.intent in ("help", "other") or question.intent == "help" or question.topic == "thanks":
        return question
    words = sketch(token.label for token in found)
    guessed = not any(has(cue, words) for cue in SAYS_KIND)
    names = bool(question.dag or question.typed or question.candidates)
    elliptical = has("elliptical", words) or has("again", words) or has("refers", words)
    if guessed and question.intent == "other" and not _continues(question, previous, words, found):
        return question
    if guessed or (question.intent == "summary" and has("what_about", words) and not has("summary_named", words)):
        fresh = names and not elliptical and not previous.unsure  # a bare id is a diagnosis, unless one was asked for
        question = question if fresh else _same_kind(question, previous, words)
    if question.intent in ("explain", "other"):
        return question
    question = replace(question, env=question.env or previous.env)
    if names or question.intent == "summary" or has("whole", words):
        return question
    if not (guessed or elliptical or question.unsure or _lacks_subject(question, words)):
        return question
    kept = {field: getattr(previous, field) for field in SUBJECT}
    if question.task or question.pool:
        kept |= {"task": question.task, "pool": question.pool}
    if not guessed and previous.past and not question.span and (question.past or question.intent == "whatif"):
        question = replace(question, past=True, span=previous.span)
    same_run = question.env == previous.env and (question.past, question.span) == (previous.past, previous.span)
    kept["run"] = question.run or (previous.run if same_run else None)
    if previous.dag or previous.unsure:
        return replace(question, **kept | ({"typed": None} if previous.dag else {}))
    return replace(question, task=kept["task"], pool=kept["pool"])


def _continues(question: Question, previous: Question, words: str, found: list[Token]) -> bool:
    """Whether a message that means nothing alone, such as "and now?" or "64?", goes on from the last one."""
    if has("elsewhere", words) or len(found) > 8:
        return False
    counts = previous.intent in ("whatif", "plan") and has("number", words)
    return bool(counts or question.span or has("again", words) or has("what_about", words))


def _same_kind(question: Question, previous: Question, words: str) -> Question:
    if previous.intent == "explain" and (question.dag or question.env or question.unsure):
        return question
    kind = "diagnose" if previous.intent == "summary" and (question.dag or question.unsure) else previous.intent
    if kind == "limits" and question.past:
        kind = "diagnose"
    if kind in ("diagnose", "limits") and not question.span and has("new_value", words):
        kind = "whatif"
    timed = question.past or question.span or has("now", words)
    when = question if timed else previous
    return replace(
        question,
        intent=kind,
        past=when.past,
        span=when.span,
        settings=previous.settings if kind == "whatif" else {},
        tasks=previous.tasks,
        topic=previous.topic,
    )


def _lacks_subject(question: Question, words: str) -> bool:
    """Whether a full question still leans on the thread: "show the limits", "why?", "what if parallelism were 64?"."""
    return question.intent in ("whatif", "limits") or (question.intent == "diagnose" and not has("plural", words))
