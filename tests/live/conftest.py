"""One real Airflow for each version in LAB_AIRFLOW, shared by all live tests."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lab.airflow import Lab
from lab.install import VERSIONS


@pytest.fixture(scope="session", params=os.environ.get("LAB_AIRFLOW", "").replace(",", " ").split() or VERSIONS)
def lab(request):
    """Left as the last test left it: begin with `lab.reset(...)` or `stage(lab, ...)`."""
    with Lab(request.param, stack=None) as lab:
        yield lab


@pytest.fixture(scope="session")
def dagdoctor(lab):
    """Runs the real command against the lab and returns its JSON: `dagdoctor("ask", "why...?", user="viewer")`."""

    def run(*arguments, user="robot"):
        command = [Path(sys.executable).with_name("dagdoctor"), *arguments, "--json", "--airflow-url", lab.url]
        done = subprocess.run(
            command, env=os.environ | lab.users[user].env, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    return run
