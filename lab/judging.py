"""Compares the bot's public JSON with an incident's right answer, live or replayed."""

from collections.abc import Iterator
from typing import Any

from lab.admin import Json
from lab.catalogue import Incident


def mistakes(incident: Incident, answer: Json) -> list[str]:
    return [
        f"{what}: expected {expected!r}, got {got!r}"
        for what, expected, got in _comparisons(incident, answer)
        if expected != got
    ]


def binding(answer: Json) -> list[Json]:
    return [finding for finding in answer["findings"] if finding["binding"]]


def urgent(answer: Json) -> list[Json]:
    """The findings to act on now, which include a limit that would fill next."""
    return [f for f in answer["findings"] if any(step["label"] == "now" for step in f["advice"])]


def changes(answer: Json) -> dict[str, Json]:
    """What the answer recommends, by Airflow's own name for the setting, or pool.NAME."""
    every = (change for finding in urgent(answer) for change in finding["changes"])
    return {c["setting"] if c["setting"].startswith("pool.") else c["setting"].rpartition(".")[2]: c for c in every}


def predicted_starts(answer: Json) -> int | None:
    """Findings that are binding at once hold the same tasks, so their predictions do not add up."""
    return max((finding["starts"] for finding in urgent(answer) if _promises(finding)), default=None)


def _promises(finding: Json) -> bool:
    return finding["binding"] and finding.get("starts") is not None


def _comparisons(incident: Incident, answer: Json) -> Iterator[tuple[str, Any, Any]]:
    if answer["verdict"] not in incident.verdict.split("|"):
        yield "verdict", incident.verdict, answer["verdict"]
    causes = [finding["cause"] for finding in binding(answer)]
    yield "missing causes", set(), incident.binding.keys() - set(causes)
    if "any" not in incident.tolerated:
        yield "false alarms", set(), set(causes) - {*incident.binding, *incident.tolerated}
    if incident.first:
        yield "first cause", [incident.first], causes[:1]
    for cause, fields in incident.binding.items():
        candidates = [_fields(finding, fields) for finding in binding(answer) if finding["cause"] == cause]
        if candidates:
            yield cause, fields, fields if fields in candidates else candidates[0]
    yield "missing background", set(), set(incident.background) - {finding["cause"] for finding in answer["findings"]}
    recommended = {setting: change["to"] for setting, change in changes(answer).items()}
    if incident.changes is not None:
        yield "changes", incident.changes, recommended
        if incident.starts is not None:
            yield "predicted starts", incident.starts, predicted_starts(answer)
    elif not incident.binding:
        yield "changes", {}, recommended
    words = answer["text"].lower()
    yield "left unsaid", [], [phrase for phrase in incident.says if phrase.lower() not in words]
    yield "not admitted as unseen", [], [name for name in incident.unseen if name not in " ".join(answer["unseen"])]


def _fields(finding: Json, wanted: Json) -> Json:
    finding = finding | {"holders": {holder["dag"]: holder["slots"] for holder in finding["holders"]}}
    return {name: finding.get(name) for name in wanted}
