from itertools import pairwise

from labkit import DAG, START, WorkOperator

with DAG("busy_chain", start_date=START, schedule=None):
    for lane in range(2):
        for first, second in pairwise([WorkOperator(task_id=f"step_{lane}_{n}", seconds=0.5) for n in range(100)]):
            first >> second

with DAG("squeezed_fan", start_date=START, schedule=None):
    WorkOperator.partial(task_id="step", seconds=0.5, pool="narrow").expand(item=list(range(300)))
