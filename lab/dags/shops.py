from labkit import DAG, START, WorkOperator

CAPS = {"shop_east": 3, "shop_west": 1}

for name, cap in CAPS.items():
    with DAG(name, start_date=START, schedule=None) as dag:
        WorkOperator.partial(task_id="sync", max_active_tis_per_dag=cap).expand(item=[1, 2])
    globals()[name] = dag
