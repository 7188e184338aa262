from pathlib import Path

import yaml

FOLDER = Path(__file__).parents[2] / "deploy" / "slack"


def test_the_two_manifests_differ_only_in_transport():
    http, socket = (yaml.safe_load((FOLDER / f"manifest-{mode}.yaml").read_text()) for mode in ("http", "socket"))
    settings = http["settings"]
    urls = {
        http["features"]["slash_commands"][0].pop("url"),
        settings["event_subscriptions"].pop("request_url"),
        settings["interactivity"].pop("request_url"),
    }
    assert urls == {"https://dagdoctor.example.com/slack/events"}
    assert (settings.pop("socket_mode_enabled"), socket["settings"].pop("socket_mode_enabled")) == (False, True)
    assert http == socket
    assert [scope for scope in http["oauth_config"]["scopes"]["bot"] if "history" in scope] == ["im:history"]
