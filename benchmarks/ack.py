"""How soon `serve` acknowledges and replies while it also does the work: `python -m benchmarks.ack` (70 s).

Requests leave on a fixed schedule and are timed from when they were due, so a stall cannot hide.
"""

import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from benchmarks.serving import DAGS, serving
from tests.service.payloads import alert, group

RATE = 50
SECONDS = 8


def paced(send: Callable[[int], object], count: int, rate: float) -> list[tuple[float, float, object]]:
    """When each request was due, when it was acknowledged, and its result."""
    start = time.monotonic()

    def one(number: int) -> tuple[float, float, object]:
        due = start + number / rate
        time.sleep(max(0, due - time.monotonic()))
        result = send(number)
        return due, time.monotonic(), result

    with ThreadPoolExecutor(100) as pool:
        return list(pool.map(one, range(count)))


def row(name: str, seconds: list[float]) -> None:
    cells = (sorted(seconds)[math.ceil(len(seconds) * share) - 1] * 1000 for share in (0.5, 0.95, 0.99, 1))
    print(f"{name:<52}" + "".join(f"{cell:>8.0f}" for cell in cells), flush=True)


def measure(database: str) -> None:
    with serving(postgres=database == "PostgreSQL") as (replica, slack):

        def ask(number: int, channel: str = "C0OPS") -> object:
            return replica.ask(f"why is {DAGS[number % len(DAGS)]} throttled?", user=f"U{number}", channel=channel)

        def fire(number: int, env: str = "prod") -> None:
            replica.alert(group(alert(DAGS[number % len(DAGS)], env=env, n=number))).raise_for_status()

        def replied(sent: list[tuple[float, float, object]]) -> list[float]:
            slack.wait_for(lambda: {ts for *_, ts in sent} <= {message.thread_ts for message in slack.messages}, 120)
            replies = {message.thread_ts: message for message in slack.messages}
            assert all("bq_pool" in replies[ts].words for *_, ts in sent), "an answer was wrong"
            return [replies[ts].at - due for due, _, ts in sent]

        replied(paced(ask, 3, 3))
        row(f"{database}: reply, 10 mentions a second", replied(paced(ask, 20, 10)))
        sent = paced(ask, RATE * SECONDS, RATE)
        row(f"{database}: ack, {RATE} mentions a second", [end - due for due, end, _ in sent])
        row(f"{database}: reply, {RATE} mentions a second", replied(sent))
        row(f"{database}: reply, 100 mentions at once", replied(paced(ask, 100, math.inf)))
        paced(lambda number: ask(number, "C0SICK") if number % 2 else fire(number, "sick"), 100, 100)
        row(f"{database}: reply, 100 jobs stuck on another Airflow", replied(paced(ask, 20, 10)))
        sent = paced(fire, RATE * SECONDS, RATE)
        row(f"{database}: ack, {RATE} alerts a second", [end - due for due, end, _ in sent])


if __name__ == "__main__":
    print(f"{'ms (target: an ack p99 under 100)':<52}{'p50':>8}{'p95':>8}{'p99':>8}{'max':>8}")
    measure("SQLite")
    measure("PostgreSQL")
