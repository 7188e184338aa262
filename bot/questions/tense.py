"""Whether a message is about something that is over."""

from datetime import datetime

from bot.model.question import Span
from bot.questions.lexicon import has, without


def is_past(text: str, span: Span | None, now: datetime, by_tense: bool) -> bool:
    """`by_tense` is false where a past tense says nothing of time, as in "what if it was 32?"."""
    if has("over", text) and not has("relapse", text):
        return True
    text = without("undated", text)
    if has("ongoing", text):
        return False
    dated = span is not None and (span.end < now or has("trailing", text))
    return (dated or (by_tense and has("then", text))) and (not has("present", text) or has("asks_then", text))
