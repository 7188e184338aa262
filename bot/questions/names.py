"""Which words of a message are names, and of what."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.model.question import Vocabulary
from bot.questions.index import Index, index, parts, squash
from bot.questions.lexicon import common_words, has, meanings, plain, sketch, word_list
from bot.questions.message import STOP, Word, is_japanese, split

Kind = Literal["word", "dag", "task", "pool", "env", "setting", "unknown"]
LABELS = {"dag": "JOB", "task": "JOB", "unknown": "JOB", "pool": "POOL", "env": "ENV", "setting": "SETTING"}
MOST_WORDS_IN_A_NAME = 5
CONTEXT = 6  # words on each side of a name that can say how it is meant
SUFFIX = re.compile(r"v\d+", re.IGNORECASE)


class Token(NamedTuple):
    word: Word
    label: str  # how it stands in the sketch
    kind: Kind = "word"
    values: tuple[str, ...] = ()  # the ids that it may be; nearly always one
    respelt: bool = False


def tokens(text: str, vocabulary: Vocabulary) -> list[Token]:
    indexes: dict[Kind, Index] = {
        "env": index(vocabulary.environments),
        "dag": index(vocabulary.dags),
        "task": index(vocabulary.tasks),
        "pool": index(vocabulary.pools | {"default_pool"}),
    }
    aliases = _environment_aliases(vocabulary.environments)
    wholes = [span for each in indexes.values() for span in each.wide_spans(text)]
    wholes += [found.span() for alias in aliases if not alias.isascii() for found in re.finditer(alias, text)]
    words = split(text, wholes)
    found = list(_known(words, indexes, aliases))
    return [_judge(found, at, indexes) for at in range(len(found))]


def around(found: list[Token], at: int) -> str:
    """A sketch of a token's neighbours, with @ in its place."""
    before, after = found[max(0, at - CONTEXT) : at], found[at + 1 : at + 1 + CONTEXT]
    return sketch([*(token.label for token in before), "@", *(token.label for token in after)])


def is_shaped(text: str) -> bool:
    """Whether a word could hardly be anything but an id."""
    return "_" in text.strip("_") and any(map(str.isalpha, text))


def is_foreign(word: Word) -> bool:
    """Whether a word is none that questions are made of."""
    text = word.text.lower()
    if text in word_list("terms") or not re.match(r"_*[a-z]|\d+[_.-]*[a-z]{3}", text) or text.endswith(".py"):
        return is_japanese(text) and (word.quoted or "_" in text)
    if re.fullmatch(r"\d+-?(min|hour|sec|day|week|task|slot|way)[a-z]*", text):
        return False
    return is_shaped(text) or not all(map(is_common, plain(text).lower().split()))


def used_as_name(found: list[Token], at: int) -> bool:
    """For a word that is also plain English: "reports is stuck", but not "got two reports of lag"."""
    context = around(found, at)
    if found[at].word.quoted or has("called_dag", context) or has("called_task", context):
        return True
    text = found[at].word.text.lower()
    if sum(token.label != STOP for token in found) == 1:
        return text not in word_list("everyday")
    if text in word_list("everyday") or text in word_list("common"):  # a DAG may well be called `daily` or `run`
        return text not in word_list("everyday") and has("subject", context)
    left, right = context.split(" @ ")
    earlier, before, after = *left.split()[-2:], right.split()[0]
    if is_japanese(before + after) or before == "JOB":
        return not has("called_other", context)
    if before in word_list("determiners"):
        opens = earlier in word_list("before_name")
        return opens and (has("acts", context) or (earlier != "^" and has("blamed", context)))
    if after in word_list("after_word") or (before in ("^", "and") and after in ("this", "it", "why", "what")):
        return before in ("is", "was") or has("blamed", context)
    if before == "to":
        return earlier in ("happened", "happening", "happens", "compared", "apply", "applies") or after == "$"
    if before not in word_list("before_name"):
        return has("blamed", context) or (has("acts", context) and (is_common(before) or before.endswith("ing")))
    return not has("called_other", context) and (not after.islower() or is_common(after) or after.endswith("ed"))


def is_common(word: str) -> bool:
    known = common_words()
    stems = (word.removesuffix(ending) for ending in ("", "s", "ed", "d", "ing", "ly", "e", "es"))
    return any(stem in known or f"{stem}e" in known for stem in stems) or word == "n"


def _environment_aliases(environments: frozenset[str]) -> dict[str, str]:
    """The words production and 本番 mean `prod`, or `data-prod` if that is the only one of its kind."""
    kinds = meanings("environments")
    aliases = {}
    for alias, kind in kinds.items():
        named = [name for name in environments if kinds.get(name.lower()) == kind]
        named = named or [name for name in environments if kind in map(kinds.get, parts(name.lower()))]
        if len(named) == 1:
            aliases[alias] = named[0]
    return aliases


def _name(word: Word, kind: Kind, values: tuple[str, ...] = (), respelt: bool = False) -> Token:
    return Token(word, LABELS[kind], kind, values, respelt)


def _known(words: list[Word], indexes: dict[Kind, Index], aliases: dict[str, str]) -> Iterator[Token]:
    at = 0
    while at < len(words):
        if joined := _joined(words[at : at + MOST_WORDS_IN_A_NAME], indexes):
            yield joined[0]
            at += joined[1]
        else:
            yield from _single(words[at], indexes, aliases)
            at += 1


def _joined(words: list[Word], indexes: dict[Kind, Index]) -> tuple[Token, int] | None:
    """The longest name typed with spaces, as in "sales daily v2" or "max active runs", and its number of words."""
    texts = [squash(word.text.lower()) for word in words]
    for count in range(len(words), 1, -1):
        key = "".join(texts[:count])
        versioned = SUFFIX.fullmatch(texts[count - 1]) and key.removesuffix(texts[count - 1]) in indexes["dag"].squashed
        if not (versioned or key in meanings("settings") or any(key in each.squashed for each in indexes.values())):
            continue
        word = Word(" ".join(word.text for word in words[:count]), words[0].start, words[count - 1].end)
        if key in meanings("settings"):
            return _name(word, "setting", (meanings("settings")[key],)), count
        for kind, each in indexes.items():
            if values := tuple(name for name in each.respaced(word.text.replace(" ", "_")) if len(parts(name)) > 1):
                return _name(word, kind, values, respelt=True), count
        if versioned:
            return _name(word._replace(text=word.text.replace(" ", "_")), "unknown"), count
    return None


def _single(word: Word, indexes: dict[Kind, Index], aliases: dict[str, str]) -> Iterator[Token]:
    for text in dict.fromkeys((word.text, word.text.removesuffix("'s").strip("_"))):  # _italics_, possessives
        for kind, each in indexes.items():
            if values := each.exact(text):
                yield _name(word._replace(text=text), kind, values)
                yield from [Token(word, "s")] * word.text.endswith("'s")
                return
    bare, label = word._replace(text=text), plain(word.text)
    if setting := _setting(plain(text)):
        yield _name(bare, "setting", (setting,))
    elif environment := aliases.get(plain(text)):
        yield _name(bare, "env", (environment,))
    elif pieces := _dotted(bare, indexes):
        yield from pieces
    elif respaced := next(((kind, ids) for kind, each in indexes.items() if (ids := each.respaced(text))), None):
        yield _name(bare, *respaced, respelt=True)
    elif is_shaped(text) and is_foreign(bare):
        yield _name(bare, "unknown")
    else:
        yield Token(bare if is_foreign(bare) else word, label)


def _setting(text: str) -> str | None:
    pieces = [piece for piece in parts(text.replace(" ", "_")) if piece]
    while len(pieces) > 1 and pieces[0] in word_list("sections") and "".join(pieces) not in meanings("settings"):
        del pieces[0]
    key = "".join(pieces)
    if key.startswith(("maxact", "workercon")) and key not in meanings("settings"):
        from difflib import get_close_matches

        key = next(iter(get_close_matches(key, meanings("settings"), 1, 0.88)), key)
    return meanings("settings").get(key)


def _dotted(word: Word, indexes: dict[Kind, Index]) -> list[Token]:
    """pool.NAME, and DAG.TASK. Until tasks are known, any ending may be one."""
    text = word.text
    if text.lower().startswith("pool."):
        return [_name(word, "pool", indexes["pool"].exact(text[5:]) or (text[5:],))]
    for at in reversed([at for at, letter in enumerate(text[:500]) if letter == "."]):
        head, tail = word._replace(text=text[:at]), word._replace(text=text[at + 1 :])
        dags, tasks = indexes["dag"].exact(head.text), indexes["task"].exact(tail.text)
        if dags and tasks:
            return [_name(head._replace(quoted=True), "dag", dags), _name(tail, "task", tasks)]
        if dags and (setting := _setting(tail.text.lower())):
            return [_name(head._replace(quoted=True), "dag", dags), _name(tail, "setting", (setting,))]
        if dags and (tail.text == "py" or (not indexes["task"].ids and not SUFFIX.fullmatch(tail.text))):
            return [_name(head._replace(quoted=True), "dag", dags)]
        if tasks:
            return [_name(head, "unknown"), _name(tail, "task", tasks)]
    return []


def _judge(found: list[Token], at: int, indexes: dict[Kind, Index]) -> Token:
    """Settle by its neighbours what a word alone leaves open."""
    token = found[at]
    text = token.word.text
    if token.kind == "setting" or (token.kind == "word" and not is_foreign(token.word)):
        return token
    context = around(found, at)
    if token.kind == "word":
        return _name(token.word, "unknown") if _seems_a_dag(found, at, indexes["dag"]) else token
    if token.kind == "unknown":
        if has("called_pool", context) or (text.endswith("_pool") and not indexes["pool"].ids - {"default_pool"}):
            return _name(token.word, "pool", (text,))
        return Token(token.word, plain(text)) if has("called_other", context) else token
    for kind in ("dag", "task", "pool"):  # one id may be of several kinds
        if (values := indexes[kind].exact(text)) and has(f"called_{kind}", context):
            return _name(token.word, kind, values)
    if token.word.quoted or not (text.replace(" ", "").isalpha() and text.isascii()):
        return token
    if token.kind == "env":
        named = has("in_place", context) if is_common(text.lower()) else not has("not_environment", context)
    else:
        named = used_as_name(found, at)
    return token if named else Token(token.word, plain(text))


def _seems_a_dag(found: list[Token], at: int, dags: Index) -> bool:
    """For a word that is no known id and has no underscore."""
    word, context = found[at].word, around(found, at)
    pieces = parts(word.text.lower())
    if len(pieces) > 1 and (pieces[0] in dags.parts or (len(pieces) > 2 and used_as_name(found, at))):
        return True
    product = not context.isascii() and not word.text.islower()  # BigQueryが遅い
    named = word.quoted or has("called_dag", context) or (has("subject", context) and not product)
    return named and not has("called_other", context) and not has("elsewhere", sketch([found[at].label]))
