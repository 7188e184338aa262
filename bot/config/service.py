"""Where alerts and summaries go."""

from msgspec import Struct

from bot.model.question import Language


class Alerts(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    channel: str
    language: Language | None = None


class Summary(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    environments: tuple[str, ...] = ()  # none: all
    channel: str
    cron: str = "0 9 * * *"
    timezone: str | None = None
    language: Language | None = None
