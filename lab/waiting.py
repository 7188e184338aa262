"""Waiting for conditions, and the lab's one error."""

import socket
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class LabError(Exception):
    """The lab cannot go on; the message says why."""


def wait_until(
    condition: Callable[[], T | None], what: str | Callable[[], str], timeout: float = 240, every: float = 0.5
) -> T:
    """Return the first true result of `condition`. A callable `what` can describe the last state seen."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise LabError(f"Waited {timeout:.0f} s for {what() if callable(what) else what}")
        time.sleep(every)
    return result


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
