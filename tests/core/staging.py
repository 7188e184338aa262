"""States that several tests start from."""

SENSOR = {"operator": "FileSensor"}


def active(airflow, dag="etl", source=None, **fields):
    airflow.dag(dag, source, **fields)
    airflow.run(dag)


def full_pool(airflow):
    airflow.pool("bq_pool", 4, "BigQuery loads", include_deferred=True)
    active(airflow, "partner_feed", 'with DAG("partner_feed"):\n FileSensor(task_id="wait", poke_interval=300)')
    airflow.instances("partner_feed", "wait", running=3, pool="bq_pool", age=7200, fields=SENSOR)
    active(airflow, "sales_daily")
    airflow.instances("sales_daily", "load", running=1, scheduled=6, pool="bq_pool", age=600)


def binding(report):
    return [finding.cause for finding in report.findings if finding.binding]


def changes(report):
    return {change.setting: change.to for finding in report.findings for change in finding.changes}
