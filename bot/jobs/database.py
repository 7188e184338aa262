"""Opens SQLite or PostgreSQL and brings its tables up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from bot.jobs import Unavailable
from bot.model.errors import UsageError

WAIT = 2  # seconds; Slack wants its answer in 3
MIGRATION_LOCK = 0xDA6D0C
FORMS = "Write DAGDOCTOR_DATABASE_URL as postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE."


def parse_url(text: str) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise UsageError(f"The database's address cannot be read. {FORMS}") from None
    if "@" in (url.host or ""):  # the rest of a password, which errors would print as the host
        raise UsageError("The database's password holds an `@`. Write it as %40 in DAGDOCTOR_DATABASE_URL.")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise UsageError(f"The database must be PostgreSQL or a SQLite file. {FORMS}")


def connect(url: sa.URL, *, for_queue: bool = False) -> sa.Engine:
    """An engine whose every wait is short. The queue's own engine is patient, and need not reach the disk at once."""
    wait = 30 if for_queue else WAIT
    options: dict[str, Any] = {"pool_timeout": wait, "max_overflow": 0, "hide_parameters": True}
    if url.drivername != "sqlite":
        limits = {"connect_timeout": WAIT, "tcp_user_timeout": wait * 1000, "application_name": "dagdoctor"}
        return sa.create_engine(url, pool_size=5, pool_pre_ping=True, connect_args=limits, **options)

    # SQLite has one writer, and threads that wait for it sleep blindly. In a small pool they queue instead.
    arguments = {"timeout": wait, "isolation_level": "IMMEDIATE"}
    engine = sa.create_engine(url, pool_size=2 if for_queue else 1, connect_args=arguments, **options)

    @sa.event.listens_for(engine, "connect")
    def tune(connection: Any, _: object) -> None:
        for pragma in ("journal_mode=WAL", "foreign_keys=ON", f"synchronous={'NORMAL' if for_queue else 'FULL'}"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


@contextmanager
def reachable() -> Iterator[None]:
    try:
        yield
    except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
        raise Unavailable(str(getattr(error, "orig", error)).partition("\n")[0]) from None


def migrate(engine: sa.Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with reachable(), engine.begin() as connection:
        # Replicas start together.
        sqlite = engine.name == "sqlite"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError:
            raise UsageError("A newer dagdoctor wrote this database. Upgrade, or use another database.") from None
