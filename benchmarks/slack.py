"""From a signed request to the posted reply, through a real `dagdoctor serve` and a loopback Slack.

    python -m lab up pool_held_by_sensors
    AIRFLOW_USERNAME=... AIRFLOW_PASSWORD=... python -m benchmarks.slack --airflow-url http://127.0.0.1:PORT

"Airflow" is the median time for which at least one request to Airflow was in flight: what the bare calls cost.
"""

import argparse
import os
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from math import ceil
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from bot.model.evidence import Need
from tests.fakes.slack import FakeSlack
from tests.fakes.slack_payloads import click, command, direct_message, home_opened, mention
from tests.service.replica import Replica

AT_ONCE = 100
UNTIL_STALE = Need.fresh_for + 0.1  # so that no answer is served from the one before


class Relay:
    """Passes bytes to Airflow, and counts a request as in flight until its reply begins."""

    def __init__(self, url: str) -> None:
        self._airflow = urlsplit(url)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._lock = threading.Lock()
        self._waiting: set[socket.socket] = set()
        self._since = 0.0
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}{self._airflow.path}"
        self.reset()
        threading.Thread(target=self._accept, daemon=True).start()

    def reset(self) -> None:
        self.requests, self.peak, self.busy = 0, 0, 0.0

    def _accept(self) -> None:
        while True:
            bot = self._listener.accept()[0]
            airflow = socket.create_connection((self._airflow.hostname, self._airflow.port or 80))
            for source, sink in ((bot, airflow), (airflow, bot)):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=self._pump, args=(source, sink, bot), daemon=True).start()

    def _pump(self, source: socket.socket, sink: socket.socket, bot: socket.socket) -> None:
        with suppress(OSError):
            while data := source.recv(1 << 18):
                self._mark(bot, waiting=source is bot)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
        self._mark(bot, waiting=False)

    def _mark(self, bot: socket.socket, waiting: bool) -> None:
        with self._lock:
            now = time.monotonic()
            self.busy += now - self._since if self._waiting else 0
            self._since = now
            self.requests += waiting and bot not in self._waiting
            (self._waiting.add if waiting else self._waiting.discard)(bot)
            self.peak = max(self.peak, len(self._waiting))


@contextmanager
def serving(slack: FakeSlack, airflow_url: str) -> Iterator[Callable[[Any], None]]:
    named = {f"{kind}_env": f"AIRFLOW_{kind.upper()}" for kind in ("username", "password", "token")}
    secrets = {name: os.environ[name] for name in named.values() if name in os.environ}
    environment = {"airflow_url": airflow_url} | {key: name for key, name in named.items() if name in secrets}
    with (
        tempfile.TemporaryDirectory() as folder,
        Replica(Path(folder), {"environments": {"lab": environment}}, secrets | slack.environ()) as replica,
    ):
        replica.ready()
        yield lambda payload: replica.send(payload).raise_for_status()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--airflow-url", required=True, help="plain http://, so that its requests can be counted")
    parser.add_argument("--dag", default="sales_daily", help="one that is throttled")
    parser.add_argument("--mentions", type=int, default=20)
    options = parser.parse_args()
    question, relay = f"why is {options.dag} throttled?", Relay(options.airflow_url)

    with FakeSlack() as slack, serving(slack, relay.url) as send:

        def replies() -> int:
            return len(slack.messages) + len(slack.called("views.publish"))

        def measure(name: str, payload: Callable[[], Any], times: int = 2, pause: float = UNTIL_STALE) -> None:
            took, busy, calls = [], [], []
            for _ in range(times):
                time.sleep(pause)
                relay.reset()
                before, started = replies(), time.monotonic()
                send(payload())
                slack.wait_for(lambda before=before: replies() > before)
                took.append((time.monotonic() - started) * 1000)
                busy.append(relay.busy * 1000)
                calls.append(relay.requests)
            p95 = f"{sorted(took)[ceil(times * 0.95) - 1]:.0f}" if times >= 20 else "-"
            ratio = f"{median(took) / median(busy):.2f}" if median(busy) else "-"
            row(name, times, f"{median(took):.0f}", p95, f"{median(busy):.0f}", ratio, f"{median(calls):.0f}")

        row("", "runs", "p50 ms", "p95 ms", "Airflow", "ratio", "requests")
        measure("first mention", lambda: mention(question), 1, 0)
        answer = slack.messages[0]
        if "watch" not in answer.buttons:
            sys.exit(f"{options.dag} must be waiting, but the answer was: {answer.text}")
        measure("mention, fresh data", lambda: mention(question), options.mentions)
        measure("mention, shared fetch", lambda: mention(question), 20, 0)
        measure("direct message", lambda: direct_message(question))
        measure("/dagdoctor", lambda: command(question, slack.response_url))
        measure("App Home", home_opened)
        for action, button in answer.buttons.items():
            if "url" not in button:
                measure(f"button: {action}", lambda button=button: click(button, answer, slack.response_url))

        time.sleep(UNTIL_STALE)
        relay.reset()
        before, started = len(slack.messages), time.monotonic()
        with ThreadPoolExecutor(AT_ONCE) as pool:
            list(pool.map(send, [mention(question, user=f"U{number}") for number in range(AT_ONCE)]))
        acknowledged = time.monotonic() - started
        burst = slack.wait_for_messages(before + AT_ONCE, 120)[before:]
        right = len({message.thread_ts for message in burst if message.buttons.keys() == answer.buttons.keys()})
        print(
            f"\n{AT_ONCE} mentions at once: acknowledged in {acknowledged:.2f} s, {right} answered in "
            f"{max(message.at for message in burst) - started:.2f} s (target 5), with {relay.requests} requests to "
            f"Airflow, at most {relay.peak} in flight (target 8)"
        )


def row(name: str, *cells: object) -> None:
    print(f"{name:<24}" + "".join(f"{cell!s:>10}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
