"""Follows the bot's advice in the lab, and counts the tasks that start."""

from contextlib import suppress

from lab import judging
from lab.admin import Json
from lab.airflow import Lab
from lab.catalogue import Incident
from lab.staging import Stagehand
from lab.waiting import LabError, wait_until


def cure(lab: Lab, incident: Incident, answer: Json) -> int:
    """Return how many more of the DAG's tasks run afterwards."""

    def running() -> int:
        return len(lab.admin.tasks(incident.dag or "~", state="running"))

    hand, before = Stagehand(lab), running()
    if incident.remedy:
        hand.perform(incident.remedy)
    else:
        follow_advice(lab, answer)
    hoped = judging.predicted_starts(answer) or 1
    with suppress(LabError):  # falling short is a result, not an error
        wait_until(lambda: running() - before >= hoped, "tasks to start", timeout=120, every=1)
    # Any that the prediction left out get their chance to start too.
    hand.loops(2)
    with suppress(LabError):
        wait_until(lambda: not lab.admin.tasks(incident.dag or "~", state="queued"), "queued tasks", timeout=60)
    return running() - before


def follow_advice(lab: Lab, answer: Json) -> None:
    """Pools change only through the suggested commands, so those are put to the test as written."""
    changes = judging.changes(answer)
    for setting, change in changes.items():
        if setting == "worker_concurrency":
            # The same capacity as a restart with the new value, without killing what runs.
            Stagehand(lab).add_worker((change["to"] - lab.stack.worker_concurrency) * lab.stack.workers)
        elif setting.startswith("max_active_"):
            Stagehand(lab).edit(change["dag"], setting, change["to"])
    steps = (step for finding in judging.urgent(answer) for step in finding["advice"] if step["label"] == "now")
    for command in dict.fromkeys(step.get("command") or "" for step in steps):
        if command.startswith("airflow "):
            lab.shell(command)
    if "parallelism" in changes:  # last, as the advice says where that matters
        lab.reconfigure(parallelism=changes["parallelism"]["to"])
