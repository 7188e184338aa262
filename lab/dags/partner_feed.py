from labkit import DAG, START, FileSensor

with DAG("partner_feed", start_date=START, schedule=None, default_args={"owner": "ingest"}):
    FileSensor(task_id="wait_for_orders", pool="bq_pool", poke_interval=300)
    FileSensor(task_id="wait_for_prices", pool="bq_pool", poke_interval=300)
    FileSensor(task_id="wait_for_stock", pool="bq_pool", poke_interval=300)
