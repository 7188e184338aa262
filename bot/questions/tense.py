"""Whether a message is about something that is over."""

from bot.questions.lexicon import has, without


def is_past(text: str, dated: bool) -> bool:
    """`dated`: it names a time that has gone by."""
    if has("over", text) and not has("relapse", text):
        return True
    text = without("undated", text)
    if has("ongoing", text):
        return False
    return (dated or has("then", text)) and (not has("present", text) or has("asks_then", text))
