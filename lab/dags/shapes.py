"""DAGs of varied shapes, for holding what-if predictions against real runs."""

from itertools import pairwise

from labkit import DAG, START, EmptyOperator, WorkOperator

LIMITS = {}  # {dag: {setting: value}}; a trial rewrites this line


def shape(name):
    active = LIMITS.get(name, {}).get("max_active_tasks", 16)
    return DAG(name, start_date=START, schedule=None, max_active_tasks=active, default_args={"owner": "shapes"})


def works(name, *seconds, **options):
    return [WorkOperator(task_id=f"{name}_{n}", seconds=each, **options) for n, each in enumerate(seconds)]


def mapped(dag, name, *seconds, **options):
    cap = LIMITS.get(dag.dag_id, {}).get("max_active_tis_per_dag")
    return WorkOperator.partial(task_id=name, max_active_tis_per_dag=cap, **options).expand(seconds=list(seconds))


with shape("fan_out"):
    works("first", 4)[0] >> works("part", *[10] * 6) >> works("last", 4)[0]

with shape("pooled"):
    works("load", *[12] * 6, pool="pooled")

with shape("chains"):
    for name, *seconds in [("a", 12, 8, 10), ("b", 6, 14, 6), ("c", 9, 9, 9)]:
        for before, after in pairwise(works(name, *seconds)):
            before >> after

with shape("diamonds"):
    middle = EmptyOperator(task_id="middle")
    works("top", 5)[0] >> works("upper", 16, 9, 12) >> middle >> works("lower", 8, 14, 8) >> works("bottom", 5)[0]

with shape("mapped") as dag:
    works("plan", 5)[0] >> mapped(dag, "part", 14, 8, 11, 18, 9, 12, 7, 15) >> works("merge", 5)[0]

with shape("weighted"):
    works("heavy", 15, 15, pool="weighted", pool_slots=2, priority_weight=10)
    works("light", 10, 10, 10, 10, pool="weighted")

with shape("long_pole"):
    works("pole", 50, priority_weight=10)
    works("small", 12, 12, 12, 12)

with shape("shared"):
    works("load", *[12] * 4, pool="shared") >> works("publish", 6)[0]

with shape("shared_rival"):
    works("export", 25, 25, 25, pool="shared", priority_weight=20)

with shape("two_limits"):
    works("load", *[11] * 6, pool="two_limits")

with shape("warm_up"):
    works("nap", *[3] * 4)
