import pytest

from tests.questions.asking import ask, fields

NOW = "why is load_bq in sales_daily stuck in prod?"
THEN = "why was sales_daily slow last night?"
WHAT_IF = "what if max_active_tasks were 64 for sales_daily?"
SAME = {"intent": "diagnose", "dag": "sales_daily", "task": "load_bq", "env": "prod", "past": False}


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (NOW, "and staging?", SAME | {"env": "staging", "lang": "en"}),
        (NOW, "how about staging", SAME | {"env": "staging"}),
        (NOW, "staging?", SAME | {"env": "staging"}),
        (NOW, "stagingは？", SAME | {"env": "staging", "lang": "ja"}),
        (NOW, "stagingはどう？", SAME | {"env": "staging"}),
        (NOW, "is it the same in staging?", SAME | {"env": "staging"}),
        (NOW, "what about now?", SAME),
        (NOW, "check again", SAME),
        (NOW, "still stuck?", SAME),
        (NOW, "why?", SAME),
        (NOW, "how do I fix it?", SAME),
        (NOW, "今は？", SAME),
        (NOW, "and yesterday?", SAME | {"past": True}),
        (NOW, "what about ml_train?", SAME | {"dag": "ml_train", "task": None}),
        (NOW, "and extract?", SAME | {"task": "extract"}),
        (NOW, "show its limits", SAME | {"intent": "limits"}),
        (NOW, "limits", SAME | {"intent": "limits"}),
        (NOW, "what if bq_pool had 10 slots?", SAME | {"intent": "whatif", "settings": {"pool.bq_pool": "10"}}),
        (NOW, "what if it was 32?", SAME | {"intent": "whatif", "settings": {"limit": "32"}}),
        (NOW, "why is my dag still stuck", SAME),
        (NOW, "what about sales_daily_v3?", {"dag": None, "task": None, "unsure": True}),
        (NOW, "why is everything stuck?", {"intent": "diagnose", "dag": None, "task": None}),
        (NOW, "why are tasks queued in staging?", {"dag": None, "env": "staging"}),
        (NOW, "why are tasks queued right now?", {"dag": None}),
        (NOW, "is the scheduler down?", {"dag": None}),
        (NOW, "why is wait_for_file stuck?", {"dag": None, "task": "wait_for_file"}),
        (NOW, "how is staging doing?", {"intent": "summary", "dag": None, "env": "staging"}),
        (NOW, "summary", {"intent": "summary", "dag": None}),
        (NOW, "what do we need for 500 tasks at once?", {"intent": "plan", "dag": None}),
        (NOW, "what is a pool?", {"intent": "explain", "dag": None}),
        (NOW, "thanks!", {"intent": "other", "dag": None}),
        (NOW, "what about lunch?", {"intent": "other", "dag": None}),
        (THEN, "what about now?", {"dag": "sales_daily", "past": False, "span": None}),
        (THEN, "and ml_train?", {"dag": "ml_train", "past": True, "span": ask(THEN).span}),
        (THEN, "why is ml_train stuck?", {"dag": "ml_train", "past": False, "span": None}),
        (THEN, "ml_train", {"intent": "diagnose", "dag": "ml_train", "past": False}),
        (THEN, "what if parallelism was 64?", {"dag": "sales_daily", "past": True, "span": ask(THEN).span}),
        (WHAT_IF, "what if it was 32?", {"dag": "sales_daily", "settings": {"max_active_tasks": "32"}}),
        (WHAT_IF, "and 128?", {"intent": "whatif", "settings": {"max_active_tasks": "128"}}),
        (WHAT_IF, "32なら？", {"intent": "whatif", "dag": "sales_daily", "settings": {"max_active_tasks": "32"}}),
        (WHAT_IF, "and for ml_train?", {"intent": "whatif", "dag": "ml_train", "settings": {"max_active_tasks": "64"}}),
        ("limits for ml_train", "and reports?", {"intent": "limits", "dag": "reports"}),
        ("limits for ml_train", "reportsは？", {"intent": "limits", "dag": "reports"}),
        ("limits for my dag", "reports", {"intent": "limits", "dag": "reports", "unsure": False}),
        ("how is prod?", "and staging?", {"intent": "summary", "env": "staging"}),
        ("how is prod?", "and last week?", {"intent": "summary", "env": "prod", "past": True}),
        ("how is prod?", "what about ml_train?", {"intent": "diagnose", "dag": "ml_train", "env": "prod"}),
        ("plan for 200 tasks", "what about 500?", {"intent": "plan", "tasks": 500}),
        ("plan for 200 tasks", "and staging?", {"intent": "plan", "tasks": 200, "env": "staging"}),
        ("what is a pool?", "and parallelism?", {"intent": "explain", "topic": "parallelism"}),
        ("sales_dailyが遅い", "ml_train", {"dag": "ml_train", "lang": "ja"}),
    ],
)
def test_follow_up(first, second, expected):
    assert fields(ask(second, previous=ask(first)), expected) == expected


def test_a_run_is_not_carried_to_another_environment():
    first = ask("why is <https://h/dags/ml_train/runs/r1> stuck in prod")
    assert (ask("check again", previous=first).run, ask("and staging?", previous=first).run) == ("r1", None)
