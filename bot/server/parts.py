"""Puts the service together, with every job registered and nothing started."""

from collections.abc import Mapping

from bot.alerts.desk import AlertDesk
from bot.doctor import Doctor
from bot.jobs import Jobs, Store
from bot.server.summaries import Summaries
from bot.slack.app import build


class Parts:
    def __init__(self, doctor: Doctor, jobs: Jobs, store: Store, environ: Mapping[str, str]) -> None:
        self.slack = build(doctor, jobs, store, environ)
        shared, alerts = (doctor, jobs, store, self.slack.poster), doctor.config.alerts
        self.alerts = AlertDesk(alerts, *shared) if alerts else None
        self.summaries = Summaries(*shared)
