import pytest

from tests.service.payloads import alert, group, incident, pushed

TWO = {name: {"airflow_url": "http://127.0.0.1:1"} for name in ("prod", "dev")}


@pytest.mark.parametrize(
    ("route", "opened", "closed"),
    [
        ("alertmanager", group(alert()), group(alert(status="resolved"))),
        ("cloud-monitoring", incident(), incident(state="closed")),
        ("pubsub", pushed(incident()), pushed(incident(state="closed"))),
    ],
)
def test_an_incident_is_one_message_from_start_to_end(service, route, opened, closed):
    service.send(opened, route)
    service.send(opened, route)
    [message] = service.slack.messages
    assert (message.channel, message.edits, service.jobs.now) == ("C0ALERTS", 0, 0)
    assert "sales waits for pool_full, look 1" in message.words.replace("`", "")

    service.send(closed, route)
    service.send(opened, route)  # a late copy
    assert service.slack.messages == [message]
    assert message.edits == 1
    assert "Resolved" in message.words and "lasted 12 min" in message.words and not message.buttons


def test_a_changed_diagnosis_is_shown_and_announced_once(service):
    service.send(group(alert()))
    service.doctor.cause = "parallelism"
    service.send(group(alert()))
    service.send(group(alert()))
    [message], [reply] = service.top, service.replies
    assert "parallelism" in message.words and "has changed" in reply.words and reply.thread_ts == message.ts


def test_a_failed_diagnosis_is_posted_but_never_replaces_a_good_one(service):
    for cause, shown in [(None, "did not answer"), ("pool_full", "pool_full"), (None, "pool_full")]:
        service.doctor.cause = cause
        service.send(group(alert()))
        [message] = service.top
        assert "TasksWait" in message.words and shown in message.words


def test_a_fault_of_ours_does_not_lose_the_alert(service):
    service.doctor.meanwhile = lambda: 1 / 0
    service.send(group(alert()))
    assert "ZeroDivisionError" in service.top[0].words


def test_a_storm_is_one_thread_that_lists_every_dag(service):
    dags = [f"dag_{n:03}" for n in range(200)]
    service.send(group(*map(alert, dags)))
    [message] = service.top
    assert "200 alerts" in message.words and "pool_full" in message.words
    assert all(dag in "".join(reply.words for reply in service.replies) for dag in dags)
    assert len(service.slack.calls) < 10

    service.send(group(*(alert(dag, "resolved") for dag in dags[1:])))
    assert "1 still firing" in message.words
    service.send(group(alert(dags[0], "resolved")))
    assert service.top == [message] and "Resolved" in message.words


def test_limits_of_each_dag_get_their_own_messages_until_there_are_many(service):
    service.doctor.cause = "max_active_runs"
    service.send(group(*(alert(f"dag_{n}") for n in range(30))))
    assert ["27 alerts" in message.words for message in service.top] == [False, False, False, True]


@pytest.mark.parametrize("between", ["resolved", "an hour", "another cause"])
def test_a_new_incident_gets_a_new_message(service, between):
    service.send(group(alert()))
    if between == "resolved":
        service.send(group(alert(status="resolved")))
    elif between == "an hour":
        service.jobs.now += 3600
    else:
        service.doctor.cause = "parallelism"
    service.send(group(alert(starts="2027-01-15T09:00:00Z")))
    assert len(service.top) == 2


def test_a_resolution_that_overtakes_its_alert_never_shows_as_firing(service):
    service.send(incident(state="closed"), "cloud-monitoring")
    assert service.slack.messages == []
    service.send(incident(), "cloud-monitoring")
    assert "Resolved" in service.top[0].words and service.doctor.asked == []


def test_a_resolution_during_the_diagnosis_counts(service):
    service.doctor.meanwhile = lambda: service.send(group(alert(status="resolved")))
    service.send(group(alert()))
    [message] = service.slack.messages
    assert "Resolved" in message.words


def test_alertmanager_can_fire_a_resolved_alert_again(service):
    service.send(group(alert()))
    service.send(group(alert(status="resolved")))
    for _ in range(3):
        service.jobs.now += 240
        service.send(group(alert()))
    assert ["Resolved" in message.words for message in service.top] == [True, False]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("alertmanager", group(alert(None, alertname="TestAlert", instance="Grafana"))),
        ("cloud-monitoring", {"version": "test", "incident": {"incident_id": "12345", "documentation": "text"}}),
    ],
)
def test_every_press_of_the_test_button_is_confirmed(service, route, body):
    service.send(body, route)
    service.send(body, route)
    assert ["Test notification" in message.words for message in service.top] == [True, True]


def test_an_unknown_dag_gets_the_environments_diagnosis(service):
    service.send(group(alert(), alert("misspelt")))
    assert "has no DAG named" in service.top[1].words and "pool_full" in service.top[1].words


def test_each_environment_has_its_channel_and_its_lane(make):
    service = make(environments=TWO, alerts={"channel": "C0ALL", "channels": {"dev": "C0DEV"}, "language": "ja"})
    service.send(group(alert(env="prod"), alert(env="dev")))
    assert [message.channel for message in service.top] == ["C0ALL", "C0DEV"]
    assert "アラート" in service.top[0].words
    assert {"prod", "dev"} < set(service.jobs.lanes.values())


@pytest.mark.parametrize(
    ("dags", "asked"),
    [
        ({"prod": ["other"], "dev": ["sales"]}, ["dev"]),
        ({"prod": ["sales"], "dev": ["sales"]}, []),
        ({"dev": ["sales"]}, []),  # prod did not answer
    ],
)
def test_without_a_label_only_a_unique_dag_tells_the_environment(make, dags, asked):
    service = make(environments=TWO)
    service.doctor.dags = dags
    service.send(group(alert()))
    assert [question.env for question in service.doctor.asked] == asked
    assert ("dagdoctor_environment" in service.top[0].words) == (not asked)


@pytest.mark.parametrize(
    "fault", [{"status": 429, "headers": {"Retry-After": "30"}}, {"status": 503}, {"error": "not_in_channel"}]
)
def test_slacks_faults_delay_an_alert_without_another_diagnosis(service, fault):
    service.slack.fail("chat.postMessage", times=3, **fault)
    service.send(group(alert()))
    assert (len(service.top), len(service.doctor.asked), len(service.jobs.delays)) == (1, 1, 3)


def test_a_deleted_message_is_left_deleted(service):
    service.send(group(alert()))
    service.slack.messages.clear()
    service.send(group(alert(status="resolved")))
    assert service.slack.messages == [] and service.jobs.waiting == []


def test_labels_stay_text_and_unused_ones_are_not_stored(service):
    service.send(group(alert("<!channel>", alertname="` <!here>", password="hunter2-planted")))
    assert "<!" not in service.top[0].text
    assert "hunter2-planted" not in repr(service.store.rows)


@pytest.mark.parametrize("error", ["token_revoked", "not_in_channel"])
def test_a_resolution_waits_until_the_bot_is_let_back_in(service, error):
    service.send(group(alert()))
    service.slack.fail("chat.update", error=error)
    service.send(group(alert(status="resolved")))
    assert ["Resolved" in message.words for message in service.slack.messages] == [True]
