"""A server process that cannot outlive its owner."""

import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from signal import Signals

from lab.waiting import LabError, wait_until

GUARD = Path(__file__).with_name("guard.py")


class Process:
    def __init__(
        self,
        command: Sequence[str | Path],
        log: Path,
        env: Mapping[str, str] | None = None,
        user: str | None = None,
        stop_signal: Signals = Signals.SIGKILL,
    ) -> None:
        self.log = log
        with log.open("w") as output:
            self._guard = subprocess.Popen(
                [sys.executable, "-P", GUARD, stop_signal.name, user or "", *command],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=subprocess.STDOUT,
                cwd=log.parent,
                env=env,
                start_new_session=True,
            )

    def wait_until(self, ready: Callable[[], object]) -> None:
        def check() -> object:
            if self._guard.poll() is not None:
                raise LabError(f"{self.log.stem} exited:\n{self._tail()}")
            return ready()

        wait_until(check, lambda: f"{self.log.stem} to start:\n{self._tail()}", every=0.2)

    def wait_for_log(self, text: str) -> None:
        self.wait_until(lambda: text in self.log.read_text(errors="replace"))

    def stop(self, gently: bool = True) -> None:
        self._guard.communicate(None if gently else b"kill")

    def _tail(self) -> str:
        return self.log.read_text(errors="replace")[-3000:]


def run(*command: str | Path, env: Mapping[str, str] | None = None, user: str | None = None) -> str:
    """Run a command to its end and return what it printed."""
    done = subprocess.run(command, env=env, user=user, cwd="/", capture_output=True, text=True, check=False)
    if done.returncode:
        raise LabError(f"{' '.join(map(str, command))} failed:\n{(done.stdout + done.stderr)[-3000:]}")
    return done.stdout
