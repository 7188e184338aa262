import pytest

from tests.questions.asking import ask


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("what if I raise max_active_tasks to 64 on sales_daily_v2", {"max_active_tasks": "64"}),
        ("what if max active runs went from 1 to 3", {"max_active_runs": "3"}),
        ("what if core.parallelism was 1,000 instead of 32", {"parallelism": "1000"}),
        (
            "whatif parallelism=64 max_active_tasks=32 pool.bq_pool=8",
            {"parallelism": "64", "max_active_tasks": "32", "pool.bq_pool": "8"},
        ),
        ("what if we double bq_pool and set parallelism to 64", {"pool.bq_pool": "x2", "parallelism": "64"}),
        ("what if parallelism was thirty two", {"parallelism": "32"}),
        ("what if bq_pool had twenty-four slots", {"pool.bq_pool": "24"}),
        ("what if parallelism was one hundred and twenty", {"parallelism": "120"}),
        ("bq_poolを二十四枠にしたら？", {"pool.bq_pool": "24"}),
        ("bq_poolを三倍にしたら？", {"pool.bq_pool": "x3"}),
        ("bq_poolを2割増やしたら？", {"pool.bq_pool": "x1.2"}),
        ("bq_poolを一気に倍にしたら？", {"pool.bq_pool": "x2"}),
        ("what if bq_pool had 10 slots", {"pool.bq_pool": "10"}),
        ("what if the pool bq_pool had 10 slots", {"pool.bq_pool": "10"}),
        ("what if we add 4 slots to bq_pool", {"pool.bq_pool": "+4"}),
        ("what if we raise the parallelism limit by 16", {"parallelism": "+16"}),
        ("would two more workers help", {"workers": "+2"}),
        ("what if we had 6 workers instead of 3", {"workers": "6"}),
        ("what if we had 6 workers, 2 schedulers", {"workers": "6", "schedulers": "2"}),
        ("what if we had 2 fewer workers", {"workers": "-2"}),
        ("would a second scheduler help", {"schedulers": "+1"}),
        ("what if max workers were 12", {"max_workers": "12"}),
        ("what if we halve worker_concurrency", {"worker_concurrency": "x0.5"}),
        ("what if we had 50% more workers", {"workers": "x1.5"}),
        ("what if parallelism was 3x", {"parallelism": "x3"}),
        ("what if parallelism=x2", {"parallelism": "x2"}),
        ("what if parallelism=+8", {"parallelism": "+8"}),
        ("would raising parallelism help?", {"parallelism": "x2"}),
        ("ml_train waited 40 min. what if parallelism were 64?", {"parallelism": "64"}),
        ("ml_train only runs 16 tasks, what if max_active_tasks was 48", {"max_active_tasks": "48"}),
        ("max_active_tasks is 16 on ml_train. what if it was 48?", {"max_active_tasks": "48"}),
        ("would the run on Dec 28 at 3am have been faster with parallelism 64", {"parallelism": "64"}),
        ("what if ml_train ran 40 tasks at a time", {"max_active_tasks": "40"}),
        ("what if load_bq had max_active_tis_per_dagrun=2", {"max_active_tis_per_dagrun": "2"}),
        ("suppose wait_for_file had mode=reschedule, how many slots do we get back", {"mode": "reschedule"}),
        ("would making wait_for_file deferrable free up workers", {"deferrable": "true"}),
        ("what if wait_for_file went from reschedule to poke", {"mode": "poke"}),
        ("what if we switch wait_for_file from poke to deferrable", {"deferrable": "true"}),
        ("what if deferrable=False for wait_for_file", {"deferrable": "false"}),
        ("what if parallelism=-5", {"parallelism": "-5"}),
        ("what if the scheduler goes down", {}),
        ("bq_poolを倍にしたら？", {"pool.bq_pool": "x2"}),
        ("max_active_tasksを１６から６４にしたらどうなる？", {"max_active_tasks": "64"}),
        ("ワーカーを2台増やすとどうなる？", {"workers": "+2"}),
        ("ワーカー6台ならどう？", {"workers": "6"}),
        ("parallelismを64にしてbq_poolを3倍にしたら？", {"parallelism": "64", "pool.bq_pool": "x3"}),
        ("sales_dailyを32並列にしたら？", {"max_active_tasks": "32"}),
    ],
)
def test_what_if(text, settings):
    question = ask(text)
    assert (question.intent, question.settings) == ("whatif", settings)


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("plan 1,000 concurrent tasks", 1000),
        ("size prod for 1.5k tasks", 1500),
        ("migrating 400 dags in 2027, roughly 220 tasks at peak. what do we need", 220),
        ("we need to go from 100 tasks to 300 tasks at once, how many workers", 300),
        ("what do we need to run three hundred tasks at once", 300),
        ("同時１００タスク想定でサイジング", 100),
        ("1万タスクを同時に動かしたい", 10_000),
        ("plan -5 tasks", None),
        ("help me size an environment", None),
    ],
)
def test_plan(text, tasks):
    question = ask(text)
    assert (question.intent, question.tasks) == ("plan", tasks)


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("sales_daily is going one table at a time. Can we speed it up?", "diagnose"),
        ("would sales_daily be faster with 8 at a time?", "whatif"),
        ("can max_active_tasks=8 speed up sales_daily?", "whatif"),
    ],
)
def test_a_wish_for_speed_is_a_what_if_only_if_it_proposes_something(text, intent):
    assert ask(text).intent == intent
