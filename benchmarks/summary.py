"""A summary of 1,000 DAGs and 50,000 task instances, against a fake Airflow that is as slow as a real one.

python -m benchmarks.summary [AIRFLOW_VERSION]
"""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path

import requests

from tests.fakes.airflow import FakeAirflow
from tests.summary.days import busy_day

DAGS, RUNS_EACH, TASKS_EACH = 1000, 5, 10
A_REQUEST, A_ROW = 0.05, 0.001  # seconds: 1.5 s for a thousand rows in pages of 100
SAMPLED_PAGES = 30  # each costs the same here, so the baseline is scaled up from these


class SlowAirflow(FakeAirflow):
    def __init__(self, version):
        super().__init__(version)
        self.served = []  # (began, ended) of each request

    def answer(self, path, query):
        began, reply = time.monotonic(), super().answer(path, query)
        rows = sum(len(value) for value in (reply or {}).values() if isinstance(value, list))
        time.sleep(A_REQUEST + A_ROW * rows)
        self.served.append((began, time.monotonic()))
        return reply


def paging(airflow, at_once):
    """Seconds to page the DAGs and the task instances, and do nothing with them."""
    url = f"{airflow.url}/api/{'v2' if airflow.v2 else 'v1'}/dags/~/dagRuns/~/taskInstances?limit=100"
    began = time.monotonic()
    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(lambda page: requests.get(f"{url}&offset={100 * page}", timeout=60).json(), range(SAMPLED_PAGES)))
    return (time.monotonic() - began) / SAMPLED_PAGES * (len(airflow.rows) + DAGS) / 100


def summarise(airflow, *flags):
    """The real command in a process of its own. Its peak memory is read from outside: Linux only."""
    airflow.served.clear()
    command = [Path(sys.executable).with_name("dagdoctor"), "summary", "--json", "--airflow-url", airflow.url, *flags]
    began, megabytes = time.monotonic(), 0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process, ThreadPoolExecutor(1) as pool:
        output = pool.submit(process.stdout.read)
        while process.poll() is None:
            peaks = [row for row in Path(f"/proc/{process.pid}/status").read_text().splitlines() if "VmHWM" in row]
            megabytes = int(peaks[0].split()[1]) / 1024 if peaks else megabytes
            time.sleep(0.02)
    return json.loads(output.result()), time.monotonic() - began, megabytes


def in_flight(served):
    """The most requests at once, and for how long there were more than two."""
    edges = sorted(edge for began, ended in served for edge in ((began, 1), (ended, -1)))
    levels = list(accumulate(change for _, change in edges))
    return max(levels), sum(edges[n + 1][0] - edges[n][0] for n, level in enumerate(levels) if level > 2)


def main(version="3.4.1"):
    os.environ["no_proxy"] = "127.0.0.1"
    with SlowAirflow(version) as airflow:
        busy_day(airflow, DAGS, RUNS_EACH, TASKS_EACH)
        print(f"Airflow {version}: {DAGS:,} DAGs, {len(airflow.runs):,} runs, {len(airflow.rows):,} task instances")
        one, two = paging(airflow, 1), paging(airflow, 2)
        print(f"paging the rows: {one:.1f} s one request at a time, {two:.1f} s two at a time")
        print(f"{'':10}{'seconds':>8}{'× one':>7}{'× two':>7}{'MB':>6}{'requests':>10}{'at once':>9}{'s over 2':>10}")
        for name, flags in (("on demand", ()), ("whole day", ("--full",))):
            report, seconds, megabytes = summarise(airflow, *flags)
            most, over = in_flight(airflow.served)
            times = f"{seconds:8.1f}{seconds / one:7.2f}{seconds / two:7.2f}"
            print(f"{name:10}{times}{megabytes:6.0f}{len(airflow.served):10}{most:9}{over:10.1f}")
            print(f"  not seen: {'; '.join(report['unseen']) or 'nothing'}")
        if report["unseen"] or report["findings"][0]["cause"] != "max_active_tasks":
            sys.exit(f"The summary of the whole day is wrong:\n{report['text']}")


if __name__ == "__main__":
    main(*sys.argv[1:])
