"""The lab leaves nothing running, however its owner ends."""

import subprocess
import sys

import psutil
import pytest

from lab.waiting import wait_until

# Like Airflow's workers, the server starts one child in a session of its own and orphans another.
SERVER = """
import os, subprocess, time
print(os.getpid(), subprocess.Popen(["sleep", "600"], start_new_session=True).pid, flush=True)
os.system("sleep 600 & echo $! ready")
time.sleep(600)
"""
OWNER = f"""
import pathlib, sys
from lab.process import Process
server = Process([sys.executable, "-c", {SERVER!r}], pathlib.Path(sys.argv[1]))
server.wait_for_log("ready")
print(flush=True)
input()
server.stop()
"""


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("killed", [False, True])
def test_no_process_outlives_its_owner(tmp_path, pytestconfig, killed):
    log = tmp_path / "server.log"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", OWNER, log], cwd=pytestconfig.rootpath, **pipes) as owner:
        owner.stdout.readline()
        processes = [psutil.Process(int(pid)) for pid in log.read_text().split()[:-1]]
        assert [is_gone(process) for process in processes] == [False] * 3
        if killed:
            owner.kill()
        else:
            owner.communicate(b"\n")
    wait_until(lambda: all(map(is_gone, processes)), "the processes to end", timeout=60)
