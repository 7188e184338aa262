import pytest

from tests.fakes.airflow import FakeAirflow


@pytest.fixture(params=["2.11.2", "3.4.1"])
def airflow(request):
    with FakeAirflow(request.param) as fake:
        yield fake


@pytest.fixture
def airflow3():
    with FakeAirflow() as fake:
        yield fake
