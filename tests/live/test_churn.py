"""Short tasks change state between the bot's requests. Its verdict must not change with them."""

from lab.judging import binding
from lab.settings import Stack

ASKS = 12


def test_verdicts_hold_steady_while_tasks_come_and_go(lab, dagdoctor):
    lab.reset(Stack(worker_concurrency=8))
    lab.admin.pool("narrow", 2)
    for dag in lab.admin.deploy("churn"):
        lab.admin.trigger(dag)
    lab.admin.until("squeezed_fan", running=2)

    for _ in range(ASKS):
        busy = dagdoctor("ask", "why is busy_chain throttled?")
        assert busy["verdict"] in ("clear", "waiting"), busy["text"]
        squeezed = dagdoctor("ask", "why is squeezed_fan throttled?")
        assert [finding["cause"] for finding in binding(squeezed)] == ["pool_full"], squeezed["text"]

    for dag in ("busy_chain", "squeezed_fan"):
        states = lab.admin.states(dag)
        assert 0 < states["success"] < states.total(), f"{dag} did not churn throughout"
