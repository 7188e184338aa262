from labkit import DAG, START, WorkOperator


class Validate(WorkOperator):
    def execute(self, context):
        raise ValueError("bad rows")


with DAG("price_feed", start_date=START, schedule=None):
    Validate(task_id="validate") >> WorkOperator(task_id="transform") >> WorkOperator(task_id="publish")
