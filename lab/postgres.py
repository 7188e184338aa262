"""A throwaway PostgreSQL on loopback: `with Postgres() as server: server.create("name")`."""

import os
import secrets
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from signal import Signals
from typing import Self

from lab.process import Process, run
from lab.waiting import LabError, free_port

# Debian, Red Hat and Homebrew keep the server's programs off the PATH.
FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


def programs() -> Path:
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    if found := [initdb for folder in FOLDERS for initdb in Path("/").glob(f"{folder}/initdb")]:
        return max(found).parent
    raise LabError("PostgreSQL is missing: `sudo apt-get install postgresql` or `brew install postgresql@17`.")


class Postgres:
    def __init__(self) -> None:
        self.port = free_port()
        self._programs = programs()
        self._password = secrets.token_hex(12)
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            # Root's own temporary folder may be closed to the server's user.
            folder = tempfile.TemporaryDirectory(prefix="dagdoctor-postgres-", dir="/tmp" if self._user else None)
            self._folder = Path(stack.enter_context(folder))
            self._initialise()
            self.start()
            stack.callback(self.stop)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def start(self) -> None:
        settings = {
            "port": self.port,
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "max_connections": 400,
            "fsync": "off",
        }
        self._server = Process(
            [self._programs / "postgres", "-D", self._folder / "data", *(f"--{k}={v}" for k, v in settings.items())],
            self._folder / "postgres.log",
            env={"LC_ALL": "C"},
            user=self._user,
            stop_signal=Signals.SIGINT,
        )
        self._server.wait_for_log("ready to accept connections")

    def stop(self) -> None:
        self._server.stop()

    def url(self, database: str = "postgres", scheme: str = "postgresql") -> str:
        return f"{scheme}://lab:{self._password}@127.0.0.1:{self.port}/{database}"

    def create(self, database: str, dump: Path | None = None) -> str:
        """Make the database afresh, empty or from a dump, and return its URL."""
        self.sql(f'DROP DATABASE IF EXISTS "{database}" WITH (FORCE)')
        self.sql(f'CREATE DATABASE "{database}"')
        if dump:
            self._psql(database, "--single-transaction", "--file", dump)
        return self.url(database)

    def dump(self, database: str) -> str:
        return run(self._programs / "pg_dump", "--no-owner", self.url(database))

    def sql(self, statement: str, database: str = "postgres") -> str:
        return self._psql(database, "--command", statement).strip()

    def _psql(self, database: str, *arguments: str | Path) -> str:
        return run(self._programs / "psql", "-XqAt", "--set=ON_ERROR_STOP=1", *arguments, self.url(database))

    def _initialise(self) -> None:
        password = self._folder / "password"
        password.write_text(self._password)
        if self._user:
            shutil.chown(self._folder, self._user)
            shutil.chown(password, self._user)
        options = ("--username=lab", "--auth=password", "--encoding=UTF8", "--locale=C", "--no-sync")
        run(self._programs / "initdb", *options, f"--pwfile={password}", self._folder / "data", user=self._user)
