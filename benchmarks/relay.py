"""Counts and times the requests that reach an Airflow."""

import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """Passes bytes to Airflow, and counts a request as in flight until its reply begins."""

    def __init__(self, url: str) -> None:
        self._airflow = urlsplit(url)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._lock = threading.Lock()
        self._waiting: set[socket.socket] = set()
        self._since = 0.0
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}{self._airflow.path}"
        self.reset()
        threading.Thread(target=self._accept, daemon=True).start()

    def reset(self) -> None:
        self.requests, self.peak, self.busy = 0, 0, 0.0

    def _accept(self) -> None:
        while True:
            bot = self._listener.accept()[0]
            airflow = socket.create_connection((self._airflow.hostname, self._airflow.port or 80))
            for source, sink in ((bot, airflow), (airflow, bot)):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=self._pump, args=(source, sink, bot), daemon=True).start()

    def _pump(self, source: socket.socket, sink: socket.socket, bot: socket.socket) -> None:
        with suppress(OSError):
            while data := source.recv(1 << 18):
                self._mark(bot, waiting=source is bot)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
        self._mark(bot, waiting=False)

    def _mark(self, bot: socket.socket, waiting: bool) -> None:
        with self._lock:
            now = time.monotonic()
            self.busy += now - self._since if self._waiting else 0
            self._since = now
            self.requests += waiting and bot not in self._waiting
            (self._waiting.add if waiting else self._waiting.discard)(bot)
            self.peak = max(self.peak, len(self._waiting))
