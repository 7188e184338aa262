"""Who may ask in Slack, and how often."""

import re
from typing import Annotated

from msgspec import Meta, Struct


class Slack(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # Shared with another organisation, and answered all the same: about environments whose `channels` name them.
    shared_channels: tuple[str, ...] = ()
    questions_per_minute: Annotated[int, Meta(ge=1)] = 300  # for one user
    watch_hours: Annotated[float, Meta(gt=0, le=48)] = 4

    def __post_init__(self) -> None:
        if not all(re.fullmatch(r"[CGD][A-Z0-9_]+", channel) for channel in self.shared_channels):
            raise ValueError("`shared_channels` takes ids such as C0123ABCD, not names")
