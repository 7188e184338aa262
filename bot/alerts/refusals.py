"""Nobody is there to see an alert or a summary fail, so it waits for the operator to mend the cause."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from bot.jobs import RetryLater
from bot.slack.client import Refused

log = logging.getLogger(__name__)


@contextmanager
def until_let_in(channel: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        log.error("%s", refusal, extra={"channel": channel})
        raise RetryLater(120) from None
