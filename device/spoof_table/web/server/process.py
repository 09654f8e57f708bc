"""The table's end of the page: starts the server's process, answers it, and keeps it going."""

import logging
import signal
import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from spoof_table.values.phones import Broadcast, InTouch, PhoneNews
from spoof_table.web.table_api import TableApi, for_the_page

RESTART_S = 3.0
PORTS_TRIED = 10
_REQUESTS_AT_ONCE = 8
_SPAWN = get_context("spawn")  # the one way that every system has

log = logging.getLogger(__name__)


class ServerProcess:
    """Runs the page's server as a child process, answers its requests and pushes it the view."""

    def __init__(
        self,
        api: TableApi,
        hear: Callable[[PhoneNews], None],
        folder: Path,
        host: str,
        port: int,
    ) -> None:
        """Raises `OSError` if neither that port nor any of the next few is to be had."""
        self._listener = _listen_near(host, port)
        self._listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        self.port: int = self._listener.getsockname()[1]
        self.server: BaseProcess | None = None
        self._api, self._hear, self._folder = api, hear, folder
        self._latest: Broadcast | None = None
        self._changed, self._stopping = threading.Event(), threading.Event()
        self._thread = _start(self._run)

    def push(self, broadcast: Broadcast) -> None:
        """Never waits. A server that is behind is sent only the latest."""
        if broadcast != self._latest:
            self._latest = broadcast
            self._changed.set()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(RESTART_S)
        self._listener.close()

    def _run(self) -> None:
        while not self._stopping.is_set():
            with suppress(OSError):
                self._serve()
            if not self._stopping.wait(RESTART_S):
                log.warning("the page's server stopped, and is being started again")

    def _serve(self) -> None:
        """Phones have a pipe of their own, so that no tap waits behind a backup."""
        ours, its = zip(*(_SPAWN.Pipe() for _ in range(1 + _REQUESTS_AT_ONCE)), strict=True)
        handed = (self._folder, self._listener, its[1:], its[0])
        server = _SPAWN.Process(target=_be_the_server, args=handed, daemon=True)
        try:
            server.start()
        finally:
            for pipe in its:
                pipe.close()
        self.server = server
        threads = [_start(self._listen, ours[0]), _start(self._send, ours[0], server)]
        threads += [_start(self._answer_each, pipe) for pipe in ours[1:]]
        while server.is_alive() and not self._stopping.is_set():
            server.join(0.2)
        server.join(0.3)  # for the answer to the request that stopped the table
        server.kill()
        server.join()
        self._changed.set()
        for thread in threads:
            thread.join()
        for pipe in ours:
            pipe.close()

    def _answer_each(self, requests: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                requests.send(self._answer(*requests.recv()))

    def _listen(self, phones: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._hear(phones.recv())
        self._hear(InTouch(frozenset()))

    def _send(self, phones: Connection, server: BaseProcess) -> None:
        sent = None
        with suppress(OSError):
            while server.exitcode is None:
                if latest := self._latest:
                    latest = replace(latest, view=for_the_page(latest.view))
                if latest != sent:
                    phones.send(sent := latest)
                self._changed.wait()
                self._changed.clear()

    def _answer(self, request: str, arguments: tuple[object, ...]) -> object:
        try:
            return getattr(self._api, request)(*arguments)
        except (ValueError, LookupError) as refusal:
            return ValueError(str(refusal))
        except Exception:
            log.exception("the page's request to %s failed", request)
            return ValueError("the table could not do that")


def _listen_near(host: str, port: int) -> socket.socket:
    """In order, since phones know a table by its port, and it should be the same next time."""
    *first, last = range(port, min(port + PORTS_TRIED, 2**16))
    for each in first:
        with suppress(OSError):
            return socket.create_server((host, each))
    return socket.create_server((host, last))


def _start(job: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=job, args=arguments, name="page_server", daemon=True)
    thread.start()
    return thread


def _be_the_server(
    folder: Path, listener: socket.socket, requests: Sequence[Connection], phones: Connection
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the table
    from spoof_table.web.server.serving import serve

    serve(folder, listener, requests, phones)
