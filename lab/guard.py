"""Run a command until standard input closes, then end it and everything that it started.

The pipe also closes when its owner is killed, so no server outlives the lab. Any input means: skip SIGNAL and kill.
Usage: guard.py SIGNAL USER COMMAND...   (USER may be empty)
"""

import contextlib
import os
import select
import signal
import subprocess
import sys

import psutil

GRACE_SECONDS = 15


def offspring() -> set[psutil.Process]:
    """Descendants, plus orphans, which keep only the session."""
    me = psutil.Process()
    found = set(me.children(recursive=True))
    for process in psutil.process_iter():
        with contextlib.suppress(OSError):
            if process != me and os.getsid(process.pid) == me.pid:
                found.add(process)
    return found


def kill(processes: set[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


def main(stop_signal: str, user: str, *command: str) -> int:
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL, user=user or None)
    while child.poll() is None and not select.select([sys.stdin], [], [], 0.5)[0]:
        pass
    family = offspring()
    if child.poll() is None and sys.stdin.read():
        stop_signal = "SIGKILL"
    child.send_signal(signal.Signals[stop_signal])
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(GRACE_SECONDS)
    kill(family)
    kill(offspring())
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
