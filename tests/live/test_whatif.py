"""History and what-if on a real Airflow. benchmarks/whatif.py measures how close the predictions come."""

import pytest

from benchmarks.whatif import STACK, Trial, configure, run, warm_up

TRIAL = Trial("two_limits", "pool.two_limits", 2, 6)
DECOY = ("pooled", "pool.pooled", 1)  # full all along, with only another DAG behind it


def test_blames_the_true_limit_and_predicts_the_run_without_it(lab, dagdoctor):
    lab.reset(STACK)
    warm_up(lab)
    configure(lab, [DECOY, (TRIAL.dag, TRIAL.setting, TRIAL.before)])
    lab.admin.trigger("pooled", conf={"seconds": 600})
    (before,) = run(lab, [TRIAL], "before")

    past = dagdoctor("ask", "why was the last run of two_limits slow?")
    (bound,) = [finding for finding in past["findings"] if finding["binding"]]
    assert (past["verdict"], bound["cause"], bound["pool"], bound["limit"]) == ("throttled", "pool_full", TRIAL.dag, 2)
    (change,) = bound["changes"]
    assert change["setting"] == TRIAL.setting
    assert TRIAL.before < change["to"] <= TRIAL.after

    lab.admin.pool(TRIAL.dag, TRIAL.after)  # first, so that the old limit must be read off the timestamps
    whatif = dagdoctor("whatif", TRIAL.dag, f"{TRIAL.setting}={TRIAL.after}")
    (after,) = run(lab, [TRIAL], "after")
    assert whatif["actual_seconds"] == pytest.approx(before, abs=0.1)
    # Six tasks that start at once on a busy machine can each take seconds longer.
    assert whatif["predicted_seconds"] < 0.6 * before
    assert 0.4 * after < whatif["predicted_seconds"] < 1.6 * after
    assert dagdoctor("ask", "why was the last run of two_limits slow?")["verdict"] != "throttled"
