"""The words of a message that may be a DAG's id, before any id is known."""

from bot.model.question import Vocabulary
from bot.questions.index import LONGEST_ID
from bot.questions.lexicon import has, meanings, word_list
from bot.questions.message import clean
from bot.questions.names import Token, around, is_foreign, is_shaped, tokens, used_as_name

MOST = 4  # each costs a request


def possible_ids(text: str) -> tuple[str, ...]:
    """Best first."""
    message = clean(text)
    found = tokens(message.text, Vocabulary())
    ranked = [(rank, token.word.text) for at, token in enumerate(found) if (rank := _rank(found, at)) is not None]
    names = [link.dag for link in message.links]
    for _, name in sorted(ranked, key=lambda pair: pair[0]):
        names += [name, *_prefixes(name)]
    return tuple(name for name in dict.fromkeys(names) if len(name) <= LONGEST_ID)[:MOST]


def _rank(found: list[Token], at: int) -> int | None:
    token = found[at]
    text = token.word.text
    if token.kind == "setting" or text == "default_pool" or text.lower() in meanings("environments"):
        return None
    if token.kind == "pool":
        return None if has("called_pool", around(found, at)) or "." in text else 4
    if token.kind == "unknown":
        context = around(found, at)
        return 3 if has("ruled_out", context) or has("called_task", context) else 0 if _is_marked(token) else 1
    if not text.isascii() or not text[0].isalnum() or token.label == "N":
        return None
    if is_foreign(token.word) and not text.isalpha():
        return 2
    if is_foreign(token.word):
        return 2 if used_as_name(found, at) else None
    context = around(found, at)
    everyday = text.lower() in word_list("everyday") or text.lower() in word_list("terms")
    called = has("called_dag", context) and not has("my_dag", context.replace("@", token.label)) and "the @" in context
    return 3 if text.isalpha() and not everyday and (token.word.quoted or called or has("subject", context)) else None


def _is_marked(token: Token) -> bool:
    return token.word.quoted or is_shaped(token.word.text)


def _prefixes(name: str) -> list[str]:
    """sales.load may be the task `load` of the DAG `sales`."""
    pieces = name.split(".")
    return [".".join(pieces[:count]) for count in range(len(pieces) - 1, 0, -1)][:2]
