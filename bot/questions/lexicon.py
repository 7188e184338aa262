"""The words and phrases of the YAML files in data/, and finding them in a sketch of a message.

A sketch is the message in lower case, with a space around each word, `^` and `$` around each clause, `<` and `>` around
the whole, N for each number, and JOB (a DAG or task), POOL, ENV or SETTING for each name. Phrases are found by plain
search: compiling this many as regular expressions would take longer than the rest of the CLI's start-up.
"""

import re
from collections.abc import Iterable
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import yaml

from bot.questions.message import STOP

Phrase = tuple[tuple[str, ...], ...]  # parts that follow one another in a clause, each in all its spellings
DATA = Path(__file__).parent / "data"
NOT_OURS = ("elsewhere", "called_other", "not_environment")  # cues made of words foreign to our questions


@cache
def data(file: str) -> Any:
    return yaml.load((DATA / f"{file}.yaml").read_bytes(), yaml.CSafeLoader)


@cache
def intent_cues():
    c = list(data("cues"))
    return c[: c.index("over")]


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(data("words")[name].split())


@cache
def meanings(name: str) -> dict[str, str]:
    """A table of `meaning: spelling, spelling`, turned round."""
    return {spelling: key for key, spellings in data("words")[name].items() for spelling in spellings.split(", ")}


@cache
def common_words() -> frozenset[str]:
    """Words that questions are made of, and so not names."""
    english = " ".join(cue.get("en", "") for name, cue in data("cues").items() if name not in NOT_OURS)
    return word_list("common") | frozenset(re.findall("[a-z]+", english))


def is_cue_word(japanese: str) -> bool:
    return japanese in word_list("common") or any(
        japanese[:2] in cue.get("ja", "") for name, cue in data("cues").items() if name not in NOT_OURS
    )


@cache
def _respellings() -> dict[str, str]:
    slips = {slip: word for word in sorted(word_list("mistyped")) for slip in _slips(word)}
    return {slip: word for slip, word in slips.items() if slip not in common_words()} | meanings("spellings")


def _slips(word: str) -> Iterable[str]:
    """A letter dropped, doubled or swapped. A wrong letter too often makes another word."""
    for at in range(1, len(word)):
        yield word[:at] + word[at + 1 :]
        yield word[: at + 1] + word[at:]
        yield word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :]


def plain(word: str) -> str:
    """A word as the phrases spell it; perhaps two words, or none."""
    word = word.lower().strip("_")
    bare = word.replace("'", "")
    if word in word_list("fillers"):
        return ""
    if re.fullmatch(r"x?\d[\d,.]*[kx]?", word):
        return "N"
    return (
        "->"
        if word == "->"
        else _respellings().get(bare) or word.replace("'s", " s").replace("'", " ").replace("-", " ")
    )


def sketch(words: Iterable[str]) -> str:
    clauses = filter(None, map(str.strip, " ".join(filter(None, words)).split(STOP)))
    return f" < ^ {' $ ^ '.join(clauses)} $ > ".replace("  ", " ")


def without(cue: str, text: str) -> str:
    """A sketch less the clauses that hold a cue."""
    if not has(cue, text):
        return text
    return sketch(f"{clause} {STOP}" for clause in text[5:-5].split(" $ ^ ") if not has(cue, sketch([clause])))


def has(cue: str, text: str) -> bool:
    """Whether a sketch holds any phrase of a cue."""
    phrases = _phrases(cue, "en") if text.isascii() else _phrases(cue, "en") + _phrases(cue, "ja")
    return any(_found(phrase, text) for phrase in phrases)


def _found(phrase: Phrase, text: str) -> bool:
    if not all(any(spelling in text for spelling in part) for part in phrase):
        return False
    return len(phrase) == 1 or any(_in_order(phrase, f"{clause}$ > ") for clause in text.split("$"))


def _in_order(phrase: Phrase, clause: str) -> bool:
    at = 0
    for part in phrase:
        ends = [start + len(spelling.rstrip()) for spelling in part if (start := clause.find(spelling, at)) >= 0]
        if not ends:
            return False
        at = min(ends)
    return True


@cache
def _phrases(cue: str, lang: str) -> tuple[Phrase, ...]:
    written = filter(None, data("cues")[cue].get(lang, "").split(", "))
    phrases = [tuple(_spellings(part) for part in phrase.split(" ... ")) for phrase in written]
    whole = tuple(spelling for phrase in phrases if len(phrase) == 1 for spelling in phrase[0])
    return ((whole,), *(phrase for phrase in phrases if len(phrase) > 1))


def _spellings(part: str) -> tuple[str, ...]:
    pieces = part.replace("<", "< ^").replace(">", "$ >").replace(")", "(").split("(")
    choices = [piece.split("|") for piece in pieces]
    return tuple(_padded(" ".join("".join(chosen).split())) for chosen in product(*choices))


def _padded(text: str) -> str:
    """English matches whole words, or their beginnings after a `*`. Japanese matches anywhere."""
    start = " " if text[0].isascii() else ""
    return start + (text[:-1] if text[-1] == "*" else text + " " * text[-1].isascii())
