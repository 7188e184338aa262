"""The incidents in lab/incidents: how each is staged, and the right answer."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import yaml

from lab.settings import Stack
from lab.waiting import LabError

FOLDER = Path(__file__).with_name("incidents")
Step = dict[str, Any]  # {action: arguments}; the actions are the methods of Stagehand, Lab and Admin


class Incident(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A verdict may list alternatives, as in `throttled|blocked`."""

    name: str
    about: str
    report: str | None = None  # the public thread that it imitates
    scene: str = "limits"
    only: int | None = None  # the one major version in which it can happen
    dag: str | None = None
    files: list[str] | None = None  # in lab/dags; by default the one named after the DAG
    steps: list[Step] = []
    within: str | None = None  # another question about that incident, or about the whole "scene"
    ask: str | None = None
    user: str = "robot"

    verdict: str
    binding: dict[str, dict[str, Any]] = {}  # cause: fields of its finding
    first: str | None = None  # the root cause, which must lead
    tolerated: list[str] = []  # other causes that may be binding, or "any"
    background: list[str] = []
    changes: dict[str, int] | None = None  # setting: new value
    says: list[str] = []
    unseen: list[str] = []

    remedy: list[Step] = []  # where the advice is neither a change nor an `airflow` command
    starts: int | None = None  # tasks of the DAG that the cure starts
    demo: int | None = None  # its place in `dagdoctor demo`

    @property
    def question(self) -> str:
        return self.ask or f"why is {self.dag} throttled?"

    @property
    def dag_files(self) -> list[str]:
        if self.files is not None:
            return self.files
        return [self.dag] if self.dag and not self.within else []


@cache
def incidents(major: int) -> dict[str, Incident]:
    found = (
        msgspec.convert({"name": name, **_for_version(fields, major)}, Incident)
        for file in sorted(FOLDER.glob("*.yaml"), reverse=True)
        if file.stem != "scenes"
        for name, fields in yaml.safe_load(file.read_text()).items()
    )
    return {incident.name: incident for incident in found if incident.only in (None, major)}


@cache
def scenes(major: int) -> dict[str, Stack]:
    listed = yaml.safe_load((FOLDER / "scenes.yaml").read_text())
    return {name: Stack(**_for_version(fields, major)) for name, fields in listed.items()}


def select(major: int, *names: str) -> list[Incident]:
    """The incidents and scenes of these names, with the incidents that they need."""
    known = incidents(major)
    chosen: dict[str, Incident] = {}
    for name in names:
        if name in scenes(major):
            chosen |= {each.name: each for each in known.values() if each.scene == name}
        elif incident := known.get(name):
            needed = incident.scene if incident.within == "scene" else incident.within
            chosen |= {each.name: each for each in [*(select(major, needed) if needed else ()), incident]}
        else:
            raise LabError(f"Airflow {major} has no incident or scene named {name}; see `python -m lab list`.")
    return list(chosen.values())


def _for_version(fields: dict[str, Any], major: int) -> dict[str, Any]:
    overrides = fields.pop("airflow3", {})
    return fields | overrides if major == 3 else fields
