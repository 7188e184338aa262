"""Prints the database that this checkout's `serve` leaves when it is killed with work of every kind unfinished.

At a release: python -m tests.service.record_database > tests/service/databases/COMMIT.sql
"""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from lab.waiting import wait_until
from tests.fakes.airflow import FakeAirflow
from tests.fakes.slack import FakeSlack
from tests.fakes.slack_payloads import click
from tests.service.payloads import alert, group
from tests.service.replica import Replica

ANSWERED, UNANSWERED = "1700000000.000001", "1700000000.000002"  # the two threads


def record(folder, slack, airflow):
    airflow.pool("bq_pool", 4)
    airflow.dag("sales_daily")
    airflow.run("sales_daily")
    airflow.instances("sales_daily", "load", running=4, scheduled=6, pool="bq_pool")
    config = {
        "environments": {"prod": {"airflow_url": airflow.url}},
        "alerts": {"channel": "C0ALERTS"},
        "summaries": [{"channel": "C0DAILY", "cron": "* * * * *"}],
    }
    with Replica(folder, config, {**slack.environ(), "PYTHONPATH": str(Path.cwd())}) as replica:
        replica.ready().ask(ts=ANSWERED)
        [answer] = slack.wait_for_messages(1)
        replica.alert(group(alert("sales_daily")))
        slack.wait_for_messages(2)
        slack.fail("chat.postMessage", status=429, headers={"Retry-After": "90"})  # the summary, at the next minute
        wait_until(lambda: "Job delayed" in replica.log.read_text(), "the summary", timeout=90)
        replica.send(click(answer.buttons["watch"], answer, slack.response_url))
        slack.wait_for_messages(3)
        time.sleep(12)  # until Airflow must be read again
        airflow.delay = 60
        replica.ask(ts=UNANSWERED)
        replica.alert(group(alert("sales_daily", alertname="RunIsLate")))
        time.sleep(0.7)
    assert [message.channel for message in slack.messages] == ["C0OPS", "C0ALERTS", None]
    with closing(sqlite3.connect(folder / "dagdoctor.db")) as database:
        print(f"-- {time.time():.0f}", *database.iterdump(), sep="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, FakeSlack() as slack, FakeAirflow() as airflow:
        record(Path(folder), slack, airflow)
