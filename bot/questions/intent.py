"""What kind of answer a message wants, and whether it is about something that is over."""

from functools import cache

from bot.questions.lexicon import data, has, without


def intent(text: str, familiar: bool) -> str:
    """The name of the first rule in data/intents.yaml that holds for a sketch."""
    rest = without("aside", text)
    text = text if has("empty", rest) else rest

    @cache
    def holds(term: str) -> bool:
        if term.startswith("!"):
            return not holds(term[1:])
        if "|" in term:
            return any(map(holds, term.split("|")))
        return familiar if term == "familiar" else has(term, text)

    rules: list[dict[str, str]] = data("intents")
    return next(name for rule in rules for name, terms in rule.items() if all(map(holds, terms.split())))


def is_past(text: str, dated: bool) -> bool:
    """`dated`: the sketch's clauses name a time that has gone by."""
    if has("over", text) and not has("relapse", text):
        return True
    if has("ongoing", text):
        return False
    if has("then", text):
        return not has("present", text) or has("asks_then", text)
    return dated and (not has("present", text) or has("asks_then", text))
