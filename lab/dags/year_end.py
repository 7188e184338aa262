from labkit import DAG, START, WorkOperator

with DAG("year_end", start_date=START.replace(year=2099), schedule="@yearly"):
    WorkOperator(task_id="close_books")
