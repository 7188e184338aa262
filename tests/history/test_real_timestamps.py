"""Runs of a real Airflow, recorded with `--keep` by benchmarks/whatif.py and benchmarks/whatif_waits.py."""

from pathlib import Path

import pytest

from bot.answers import history, whatif
from bot.model.question import Question
from bot.sources.recorded import Recorded, load_snapshot
from tests.history.asking import binding

RECORDINGS = Path(__file__).with_name("recordings")
CAUSES = {
    "retried": "retry_delay",
    "rescheduled": "sensor_waiting",
    "deferred": "sensor_waiting",
    "timed_out": "pool_full",
    "one_run_at_a_time": "max_active_runs",
    "short_of_workers": "worker_slots",
    "fan_out": "max_active_tasks",
}


def evidence(path):
    return Recorded(load_snapshot(path)).evidence(60)


@pytest.mark.parametrize("path", sorted(RECORDINGS.glob("*.json")), ids=lambda path: path.stem)
def test_the_staged_cause_takes_most_of_the_blame(path):
    dag = path.stem.split("-")[1]
    report = history.answer(evidence(path), Question(dag=dag, past=True), None)
    assert binding(report) == [CAUSES[dag]]
    assert report.findings[0].seconds > 0.35 * report.actual_seconds


def test_the_prediction_is_within_a_tenth_of_the_run_that_followed():
    question = Question(intent="whatif", dag="fan_out", settings={"max_active_tasks": "6"})
    report = whatif.answer(evidence(RECORDINGS / "3-fan_out-2.json"), question, None)
    assert report.predicted_seconds == pytest.approx(25.7, rel=0.1)
