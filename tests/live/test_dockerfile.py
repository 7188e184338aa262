"""Runs the Dockerfile's own commands in a clean folder, for machines with no Docker engine.

It leaves out the base image and the change of user, and listens on loopback.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from lab.process import Process
from lab.waiting import free_port
from tests.deploy.dockerfile import ROOT, stages, variables
from tests.fakes.airflow import FakeAirflow
from tests.fakes.slack import FakeSlack
from tests.fakes.slack_payloads import mention, signed

IMAGE_PATHS = re.compile(r"(?<![\w/.])(?=/build\b|/(?:opt|etc|var/lib)/dagdoctor\b)")


class Image:
    def __init__(self, root):
        self.root, self.workdir = root, root
        self.environ = {"PATH": f"{Path(sys.base_prefix, 'bin')}:{os.defpath}"}
        self.said = {}

    def build(self):
        for number, stage in enumerate(stages()):
            if number:  # a stage starts empty
                self.root.rename(self.root.with_name("build-stage"))
            self.root.mkdir()
            for instruction, argument in stage:
                self._follow(instruction, IMAGE_PATHS.sub(str(self.root), argument))
        shutil.rmtree(self.root.with_name("build-stage"))

    def _follow(self, instruction, argument):
        self.said[instruction] = argument
        if instruction == "WORKDIR":
            self.workdir = Path(argument)
            self.workdir.mkdir(parents=True, exist_ok=True)
        elif instruction == "ENV":
            self.environ |= variables(argument.replace("$PATH", self.environ["PATH"]))
        elif instruction == "COPY":
            self._copy(*argument.split())
        elif instruction == "RUN":
            assert not re.search(r"\s/(?!" + re.escape(str(self.root)[1:]) + ")", f" {argument}"), "leaves the folder"
            ours = re.sub(r"-o \d+ -g \d+", f"-o {os.getuid()} -g {os.getgid()}", argument)
            subprocess.run(
                ours,
                shell=True,
                check=True,
                cwd=self.workdir if self.workdir.exists() else self.root,
                env=os.environ | self.environ,
            )

    def _copy(self, *words):
        *sources, target = words
        if sources[0].startswith("--from="):
            sources = [self.root.with_name("build-stage") / Path(path).relative_to(self.root) for path in sources[1:]]
        for source in (ROOT / path for path in sources):
            if source.is_dir():
                shutil.copytree(
                    source, self.workdir / target, symlinks=True, ignore=shutil.ignore_patterns("__pycache__")
                )
            else:
                shutil.copy(source, self.workdir / target)


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    image = Image(tmp_path_factory.mktemp("image") / "root")
    image.build()
    yield image
    shutil.rmtree(image.root)


@pytest.mark.parametrize("socket_mode", [True, False])
def test_the_image_starts_is_healthy_and_answers(image, socket_mode):
    port = free_port()
    with FakeSlack() as slack, FakeAirflow() as airflow:
        airflow.pool("bq", 4)
        airflow.dag("etl")
        airflow.run("etl")
        airflow.instances("etl", "load", running=4, scheduled=6, pool="bq")
        config = Path(image.environ["DAGDOCTOR_CONFIG"])
        config.parent.mkdir(parents=True, exist_ok=True)
        config.write_text(json.dumps({"environments": {"test": {"airflow_url": airflow.url}}}))
        environ = image.environ | slack.environ(socket_mode) | {"PORT": str(port), "NO_GCE_CHECK": "true"}
        start = [*json.loads(image.said["ENTRYPOINT"]), *json.loads(image.said["CMD"]), "--host", "127.0.0.1"]
        probe = json.loads(image.said["HEALTHCHECK"].partition("CMD")[2])

        def healthy():
            return subprocess.run(probe, env=environ, capture_output=True, check=False).returncode == 0

        assert not healthy()
        server = Process(start, image.workdir / "serve.log", environ, stop_signal=signal.SIGTERM)
        try:
            server.wait_until(healthy)
            question = mention("why is etl throttled?")
            if socket_mode:
                slack.push(question)
            else:
                requests.post(
                    f"http://127.0.0.1:{port}/slack/events", timeout=30, **signed(question)
                ).raise_for_status()
            slack.wait_for(lambda: any("4 of 4" in message.words for message in slack.messages), 60)
        finally:
            server.stop()
    assert (image.workdir / "dagdoctor.db").exists()
