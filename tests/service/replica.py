"""A real `dagdoctor serve` process, for live tests and benchmarks."""

import json
import os
import subprocess
import sys
from pathlib import Path

import requests

from lab.waiting import free_port, wait_until
from tests.fakes.slack_payloads import mention, signed

TOKEN = "loopback-alert-token"


class Replica:
    def __init__(self, folder, config, environ):
        port = free_port()
        self.url, self.log = f"http://127.0.0.1:{port}", folder / f"{port}.log"
        (folder / f"{port}.yaml").write_text(json.dumps(config))
        command = [Path(sys.executable).with_name("dagdoctor"), "serve", "--config", f"{port}.yaml"]
        own = {"PATH": os.environ["PATH"], "NO_GCE_CHECK": "true", "PORT": str(port), "DAGDOCTOR_ALERT_TOKEN": TOKEN}
        own["GLIBC_TUNABLES"] = os.environ.get("GLIBC_TUNABLES", "")  # to measure memory as in the image
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, cwd=folder, env=own | environ, stdout=log, stderr=log)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def ready(self):
        def listening():
            assert self.process.poll() is None, self.log.read_text()
            return "Listening on" in self.log.read_text()

        wait_until(listening, "serve to start", timeout=90, every=0.1)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def ask(self, text="why is sales_daily stuck?", **more):
        """Returns the ts of the thread in which the reply is due."""
        payload = mention(text, **more)
        self.send(payload).raise_for_status()
        return payload["event"]["ts"]

    def send(self, payload):
        return requests.post(f"{self.url}/slack/events", **signed(payload), timeout=30)

    def alert(self, body, route="alertmanager"):
        return requests.post(f"{self.url}/alerts/{route}", json=body, auth=("", TOKEN), timeout=30)

    def get(self, path):
        return requests.get(self.url + path, timeout=30)
