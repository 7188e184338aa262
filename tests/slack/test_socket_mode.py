import json

from tests.fakes.slack_payloads import click, command, direct_message, home_opened, mention


def test_every_surface_works_over_the_socket_through_an_outage_and_a_reconnection(bot, slack):
    def hear(payload):
        envelope = slack.push(payload)
        slack.wait_for(lambda: envelope in slack.acks)
        assert bot.jobs.run(0) == 1  # so it was stored before the acknowledgement

    slack.fail("apps.connections.open", status=429, headers={"Retry-After": "0"})
    bot.restart(socket_mode=True)
    assert not bot.front.http
    bot.front.start()
    try:
        hear(mention("why?"))
        hear(direct_message("why?"))
        hear(command("why?", slack.response_url))
        slack.sockets[0].send(json.dumps({"type": "disconnect", "reason": "refresh_requested"}))
        slack.wait_for(lambda: len(slack.sockets) > 1)
        slack.sockets[0].close()
        hear(click(slack.messages[0].buttons["again"], slack.messages[0], slack.response_url))
        hear(home_opened())
    finally:
        for socket in slack.sockets:  # first, or the SDK sits out its 3 s read
            socket.close()
        bot.front.close()
    assert ["bq_pool" in message.words for message in slack.messages] == [True] * 4
    assert "bq_pool" in str(slack.homes["U0ASKER"])
