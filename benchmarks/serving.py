"""A real `dagdoctor serve` between a loopback Slack and a loopback Airflow whose 50 DAGs wait for one pool."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lab.postgres import Postgres
from tests.fakes.airflow import FakeAirflow
from tests.fakes.slack import FakeSlack
from tests.service.replica import Replica

DAGS = [f"sales_{number:02}" for number in range(50)]


@contextmanager
def serving(postgres: bool = False) -> Iterator[tuple[Replica, FakeSlack]]:
    """Its environment `prod` answers at once. `sick`, which only the channel C0SICK asks about, never does."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        slack, prod, sick = map(stack.enter_context, (FakeSlack(), FakeAirflow(), FakeAirflow()))
        sick.delay = 60
        prod.pool("bq_pool", 4)
        for dag in DAGS:
            prod.dag(dag)
            prod.run(dag)
            prod.instances(dag, "load", pool="bq_pool", running=int(dag in DAGS[:4]), scheduled=1)
        environments = {
            "prod": {"airflow_url": prod.url, "channels": ["C0OPS", "C0ALERTS"]},
            "sick": {"airflow_url": sick.url, "channels": ["C0SICK"]},
        }
        database = stack.enter_context(Postgres()).create("dagdoctor") if postgres else ""
        config = {"environments": environments, "alerts": {"channel": "C0ALERTS", "channels": {"sick": "C0SICK"}}}
        replica = Replica(folder, config, {**slack.environ(), "DAGDOCTOR_DATABASE_URL": database})
        yield stack.enter_context(replica).ready(), slack
