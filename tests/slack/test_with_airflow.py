"""The real doctor behind the real Bolt app."""

import json

import pytest

from bot.config import Config
from bot.config.environment import Environment
from bot.doctor import Doctor
from bot.slack.app import build
from tests.fakes.airflow import FakeAirflow
from tests.fakes.slack_payloads import direct_message, home_opened, mention
from tests.slack.validator import validate


def throttle(airflow, dag, pool):
    airflow.pool(pool, 4, description="<!channel> ```")
    airflow.dag(dag)
    airflow.run(dag)
    airflow.instances(dag, "load", running=4, scheduled=6, pool=pool)


@pytest.fixture
def vault(bot, slack):
    """Three environments, of which `vault` is only for C0VAULT."""
    with FakeAirflow() as prod, FakeAirflow() as staging, FakeAirflow() as vault:
        throttle(prod, "sales_daily", "bq_pool")
        throttle(staging, "sales_daily", "test_pool")
        throttle(vault, "payroll", "hidden_pool")
        environments = {
            "prod": Environment(airflow_url=prod.url),
            "staging": Environment(airflow_url=staging.url),
            "vault": Environment(airflow_url=vault.url, channels=("C0VAULT",)),
        }
        bot.front = build(Doctor(Config(environments=environments)), bot.jobs, bot.store, slack.environ())
        yield vault


def test_a_conversation(bot, slack, vault):
    [picker] = bot.hear(mention("why is sales_daily throttled?"))
    assert [button["text"]["text"] for button in picker.buttons.values()] == ["prod", "staging"]
    [answer] = bot.press(picker, "pick:0")
    assert "airflow pools set bq_pool 10" in answer.words
    [limits] = bot.press(answer, "limits")
    assert "🟥" in limits.words
    [follow_up] = bot.hear(mention("staging は？", thread_ts=picker.thread_ts))
    assert "test_pool" in follow_up.words and "再確認" in follow_up.words
    for message in slack.messages:
        validate(message.blocks)
        assert "<!channel>" not in message.words + message.text


def test_a_limited_environment_is_neither_read_nor_shown_elsewhere(bot, slack, vault):
    for text in ("why is payroll throttled in vault?", "why is everything stuck?", "limits in vault", "help"):
        assert len(bot.hear(mention(text)) + bot.hear(direct_message(text))) == 2
    bot.hear(home_opened())
    assert not vault.requests
    assert "hidden_pool" not in json.dumps(slack.calls) and '"env\\":\\"vault' not in json.dumps(slack.calls)
    assert "hidden_pool" in bot.hear(mention("why is payroll throttled?", channel="C0VAULT"))[0].words
