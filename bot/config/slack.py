"""Who may ask in Slack, and how often."""

from msgspec import Struct


class Slack(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass
