"""The main job: a signed mention reaches `dagdoctor serve`, which reads a real Airflow and replies once."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from signal import SIGTERM

import requests
import yaml

from lab.process import Process
from lab.staging import stage
from lab.waiting import free_port
from tests.fakes.slack import FakeSlack
from tests.fakes.slack_payloads import mention, signed


def is_healthy(url):
    with suppress(requests.ConnectionError):
        return requests.get(f"{url}/health", timeout=60).ok


def test_a_mention_gets_one_threaded_reply_although_slack_retries(lab, tmp_path):
    stage(lab, "pool_held_by_sensors")
    environment = {"airflow_url": lab.url, "username_env": "AIRFLOW_USERNAME", "password_env": "AIRFLOW_PASSWORD"}
    (tmp_path / "config.yaml").write_text(yaml.safe_dump({"environments": {"lab": environment}}))
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = [Path(sys.executable).with_name("dagdoctor"), "serve", f"--port={port}", "--config=config.yaml"]
    question, later = mention("why is sales_daily throttled?"), mention("why is partner_feed throttled?")

    with FakeSlack() as slack:
        secrets = lab.users["admin"].env | slack.environ()
        server = Process(command, tmp_path / "serve.log", os.environ | secrets, stop_signal=SIGTERM)

        def send(payload):
            assert requests.post(f"{url}/slack/events", timeout=60, **signed(payload)).status_code == 200

        def replies(payload):
            return [message for message in slack.messages if message.thread_ts == payload["event"]["ts"]]

        try:
            server.wait_until(lambda: is_healthy(url))
            send(question)
            send(question)
            slack.wait_for(lambda: any("bq_pool" in reply.words for reply in replies(question)), 120)
            send(question)
            send(later)  # once this is answered, a second reply to the retries would be there too
            slack.wait_for(lambda: replies(later), 120)
        finally:
            server.stop()

    [reply] = replies(question)
    assert reply.channel == question["event"]["channel"]
    for fact in ("bq_pool", "4 of 4", "partner_feed", "airflow pools set bq_pool 10"):
        assert fact in reply.words
    assert lab.users["admin"].password not in server.log.read_text()
