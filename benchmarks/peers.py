"""dagdoctor beside Astronomer's `af runs diagnose` and Airflow's own explainers: time, and incidents answered.

A peer is right if its output points at every cause, by the phrases below; it need not name holders or a fix.
dagdoctor is right only if cause, numbers, holders and change all are, with no false alarm.
"""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

from uv import find_uv_bin

from benchmarks.timing import DAGDOCTOR, Command, medians, output, row
from lab import install, judging
from lab.admin import Json
from lab.airflow import Lab
from lab.catalogue import Incident
from lab.process import run
from lab.waiting import LabError

AF_VERSION = "0.9.1"
POOL = ("open slots in pool", "non-existent pool", "slots in pool")
POINTS_AT = {
    "pool_full": POOL,
    "pool_too_small": POOL,
    "pool_missing": POOL,
    "max_active_tasks": ("maximum number of running tasks",),
    "max_active_tis_per_dag": ("max task concurrency has",),
    "max_active_tis_per_dagrun": ("max task concurrency per run",),
    "max_active_runs": ("dagrun was not in the 'running' state", "max_active_runs"),
    "depends_on_past": ("depends_on_past is true",),
    "upstream_running": ("trigger rule",),
    "retry_delay": ("not ready for retry", "up_for_retry"),
    "sensor_waiting": ("not ready for reschedule", "up_for_reschedule", '"deferred"'),
    "dag_paused": ("is paused",),
}
WAITING = (None, "scheduled", "queued", "up_for_retry", "up_for_reschedule", "deferred")


def ours(lab: Lab, question: str, user: str = "admin", *flags: str) -> Command:
    return [DAGDOCTOR, "ask", question, "--airflow-url", lab.url, *flags], lab.users[user].env


def af(lab: Lab, dag: str, run_id: str) -> Command:
    venv = install.CACHE / f"af-{AF_VERSION}"
    if not (venv / "bin/af").exists():
        run(find_uv_bin(), "venv", "--allow-existing", venv)
        run(find_uv_bin(), "pip", "install", "-p", venv, "--compile-bytecode", f"astro-airflow-mcp=={AF_VERSION}")
    environ = {"AF_TELEMETRY_DISABLED": "1", "AIRFLOW_API_URL": lab.url, "HOME": str(lab.home)}
    return [str(venv / "bin/af"), "runs", "diagnose", dag, run_id], environ | lab.users["admin"].env


def failed_deps(lab: Lab, task: Json) -> Command:
    ids = [task["dag_id"], task["task_id"], task["dag_run_id"], f"--map-index={task['map_index']}"]
    return ["airflow", "tasks", "failed-deps", *ids], lab.env


def dependencies(lab: Lab, task: Json) -> str:
    index = f"/{task['map_index']}" if task["map_index"] >= 0 else ""
    path = f"/dags/{task['dag_id']}/dagRuns/{task['dag_run_id']}/taskInstances/{task['task_id']}{index}/dependencies"
    try:
        return json.dumps(lab.admin.get(path))
    except LabError:  # as for a DAG whose file is broken
        return ""


def waiting_task(lab: Lab, dag: str) -> Json | None:
    """The task that a person would ask a peer about: one that is ready, if there is one."""
    tasks = [task for task in lab.admin.tasks() if task["dag_id"] == dag and task["state"] in WAITING]
    return min(tasks, key=lambda task: task["state"] is None, default=None)


def score(lab: Lab, incidents: list[Incident]) -> Counter[str]:
    """Over the incidents in which something of one DAG waits."""
    chosen = [incident for incident in incidents if incident.dag and incident.binding]
    with ThreadPoolExecutor(3) as threads:
        return Counter(name for names in threads.map(partial(_right, lab), chosen) for name in names)


def _right(lab: Lab, incident: Incident) -> list[str]:
    """The tools that answer it rightly."""
    answer = json.loads(output(ours(lab, incident.question, incident.user, "--json")))
    right = ["incidents"] + ["dagdoctor"] * (not judging.mistakes(incident, answer))
    if task := waiting_task(lab, incident.dag or ""):
        said = {
            "af": output(af(lab, task["dag_id"], task["dag_run_id"])),
            "failed-deps": output(failed_deps(lab, task)),
            "dependencies": dependencies(lab, task),
        }
        right += [peer for peer, text in said.items() if _points_at(text.lower(), incident)]
    return right


def race(lab: Lab, title: str, dag: str, rounds: int = 7) -> None:
    [task, *_] = lab.admin.get(f"/dags/{dag}/dagRuns/~/taskInstances", state="scheduled", limit=1)["task_instances"]
    us, them = medians([ours(lab, f"why is {dag} throttled?"), af(lab, dag, task["dag_run_id"])], rounds)
    [cli] = medians([failed_deps(lab, task)], 1)
    calls = []
    for _ in range(rounds):
        start = time.perf_counter()
        dependencies(lab, task)
        calls.append(time.perf_counter() - start)
    row(lab.version, title, us, them, us / them, cli, median(calls))


def _points_at(text: str, incident: Incident) -> bool:
    return all(any(phrase in text for phrase in POINTS_AT.get(cause, ())) for cause in incident.binding)
