"""Text to Question."""

import re
from datetime import datetime

from bot.model.question import Intent, Question, Vocabulary

WORD = re.compile(r"[A-Za-z0-9_]+(?:[.\-][A-Za-z0-9_]+)*")
INTENTS: dict[Intent, str] = {"help": r"^\W*help\W*$", "limits": "^limits", "summary": "summary", "whatif": "what ?if"}


def read(
    text: str, vocabulary: Vocabulary, *, now: datetime, timezone: str = "UTC", previous: Question | None = None
) -> Question:
    words = WORD.findall(text)
    dag = next((word for word in words if word in vocabulary.dags), None)
    typed = None if dag else next(iter(possible_ids(text)), None)
    return Question(
        intent=next((intent for intent, cue in INTENTS.items() if re.search(cue, text)), "diagnose"),
        lang="ja" if re.search("[ぁ-ヿ]", text) else "en",
        env=next((word for word in words if word in vocabulary.environments), None),
        dag=dag,
        task=next((word for word in words if word in vocabulary.tasks), None),
        timezone=timezone,
        unsure=typed is not None,
        typed=typed,
    )


def possible_ids(text: str) -> tuple[str, ...]:
    return tuple(word for word in WORD.findall(text) if "_" in word)[:4]
