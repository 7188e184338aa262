"""Only one lab runs on a machine: two would starve each other and fail on timing."""

import fcntl
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lab.waiting import LabError

LOCK = Path("/tmp/dagdoctor-lab.lock")


@contextmanager
def machine_lock() -> Iterator[None]:
    if not LOCK.exists():
        LOCK.touch()
    with LOCK.open() as lock:  # read-only, so that any user can take it
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if LOCK.read_text() == str(os.getpid()):
                raise LabError("This process already runs a lab, and would wait for itself. Share that one.") from None
            print(f"Waiting for the lab of process {LOCK.read_text() or '?'} to end", file=sys.stderr)
            fcntl.flock(lock, fcntl.LOCK_EX)
        if os.access(LOCK, os.W_OK):
            LOCK.write_text(str(os.getpid()))
        yield
