"""Stores each request as a job. Slack is acknowledged only after this, so nothing here may be slow."""

import threading
import time
from datetime import UTC, datetime

import msgspec
from msgspec import structs

from bot.config import Config
from bot.jobs import Jobs
from bot.model.question import Question, Vocabulary
from bot.questions import read
from bot.render.blocks.buttons import Press
from bot.slack.desk import JOB
from bot.slack.request import Request


class Intake:
    def __init__(self, jobs: Jobs, config: Config) -> None:
        self._jobs = jobs
        self._config = config
        self._lock = threading.Lock()
        self._minute = 0
        self._asked: dict[str, set[str]] = {}  # each user's requests this minute

    def take(self, request: Request | None) -> None:
        if request is None:
            return
        question = self._skim(request)
        request = structs.replace(request, lang=question.lang, at=time.time())
        if self._is_too_fast(request):
            notice = f"too_fast:{request.user}:{self._minute}"  # so once a minute
            request = structs.replace(request, key=notice, action="too_fast", text="")
        elif self._is_unwelcome(request):
            request = structs.replace(request, text="")  # it will not be read
        self._jobs.submit(JOB, request.key, msgspec.to_builtins(request), lane=self._lane(request, question))

    def _skim(self, request: Request) -> Question:
        """Good for the language and the environment, which need no look at Airflow."""
        if request.action == "ask":
            names = Vocabulary(environments=frozenset(self._config.environments))
            return read(request.text, names, now=datetime.now(UTC))
        try:
            return msgspec.json.decode(request.text, type=Press).question
        except msgspec.DecodeError:
            return Question(lang=self._config.language)

    def _is_too_fast(self, request: Request) -> bool:
        with self._lock:
            if (minute := int(time.time() // 60)) != self._minute:
                self._minute, self._asked = minute, {}
            keys = self._asked.setdefault(request.user, set())
            if len(keys) < self._config.slack.questions_per_minute:
                keys.add(request.key)
            return request.key not in keys

    def _is_unwelcome(self, request: Request) -> bool:
        return bool(request.shared or request.outsider) and request.channel not in self._config.slack.shared_channels

    def _lane(self, request: Request, question: Question) -> str:
        """Requests that may wait on the same environments share workers, so a sick one holds up no other."""
        if request.action == "refresh":
            return "/home"
        if question.env in self._config.environments:
            return question.env
        return ",".join(
            name
            for name, environment in self._config.environments.items()
            if environment.channels is None or request.direct or request.channel in environment.channels
        )[:200]
