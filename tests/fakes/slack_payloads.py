"""What Slack sends to an app, and how it signs it."""

import hashlib
import hmac
import json
import time
from itertools import count
from urllib.parse import urlencode
from uuid import uuid4

from slack_bolt import BoltRequest

TEAM, BOT_USER, BOT_ID = "T0HOME", "U0BOT", "B0BOT"
SIGNING_SECRET = "loopback-signing-secret"
_numbers = count(1)


def new_ts():
    return f"{int(time.time())}.{next(_numbers):06}"


def event(inner, **outer):
    return {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{uuid4().hex}", "event": inner, **outer}


def mention(text, channel="C0OPS", user="U0ASKER", shared=False, **more):
    """`shared=None` leaves out whether the channel is shared. The reply's thread is `payload["event"]["ts"]`."""
    inner = {"type": "app_mention", "text": f"<@{BOT_USER}> {text}", "channel": channel, "user": user, "team": TEAM}
    outer = {} if shared is None else {"is_ext_shared_channel": shared}
    return event({**inner, "ts": new_ts(), **more}, **outer)


def direct_message(text, channel="D0ASKER", user="U0ASKER", **more):
    inner = {"type": "message", "channel_type": "im", "text": text, "channel": channel, "user": user, "team": TEAM}
    return event({**inner, "ts": new_ts(), **more}, is_ext_shared_channel=False)


def home_opened(user="U0ASKER", tab="home"):
    return event({"type": "app_home_opened", "user": user, "channel": "D0ASKER", "tab": tab, "event_ts": new_ts()})


def command(text, response_url, channel="C0OPS", user="U0ASKER"):
    where = {"team_id": TEAM, "channel_id": channel, "user_id": user, "response_url": response_url}
    return {"command": "/dagdoctor", "text": text, "trigger_id": new_ts(), **where}


def click(button, message, response_url, channel=None, user="U0ASKER", team=TEAM):
    """A click on one of `message.buttons`; with no message, on App Home."""
    action = {**button, "block_id": "b", "action_ts": new_ts()}
    payload = {
        "type": "block_actions",
        "team": {"id": TEAM},
        "user": {"id": user, "team_id": team},
        "actions": [action],
    }
    if message is None:
        return {**payload, "container": {"type": "view"}, "view": {"type": "home", "team_id": TEAM}}
    channel = channel or message.channel or "C0OPS"
    container = {"type": "message", "channel_id": channel, "message_ts": message.ts}
    payload |= {"channel": {"id": channel}, "response_url": response_url}
    if message.only_for:
        return {**payload, "container": {**container, "is_ephemeral": True}}
    thread = {"thread_ts": message.thread_ts} if message.thread_ts else {}
    return {**payload, "container": {**container, "is_ephemeral": False}, "message": {"ts": message.ts, **thread}}


def signed(payload, secret=SIGNING_SECRET, age=0, retry=None):
    """`requests.post(url, **signed(payload))`"""
    kind = "application/x-www-form-urlencoded"
    if isinstance(payload, str):
        body, kind = payload, "application/json"
    elif "command" in payload:
        body = urlencode(payload)
    elif payload.get("type") == "block_actions":
        body = urlencode({"payload": json.dumps(payload)})
    else:
        body, kind = json.dumps(payload), "application/json"
    moment = str(int(time.time() - age))
    digest = hmac.new(secret.encode(), f"v0:{moment}:{body}".encode(), hashlib.sha256).hexdigest()
    headers = {"Content-Type": kind, "X-Slack-Request-Timestamp": moment, "X-Slack-Signature": f"v0={digest}"}
    if retry:
        headers |= {"X-Slack-Retry-Num": str(retry), "X-Slack-Retry-Reason": "http_timeout"}
    return {"data": body, "headers": headers}


def dispatch(app, payload, **signing):
    """Hands it to a Bolt app in this process, and returns the status."""
    request = signed(payload, **signing)
    return app.dispatch(BoltRequest(body=request["data"], headers=request["headers"])).status
