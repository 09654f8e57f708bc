"""The table's end of the page: starts the server's process, answers it, and keeps it going."""

import errno
import logging
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path

from spoof_table.values.phones import Broadcast, InTouch, PhoneNews
from spoof_table.web.table_api import TableApi, for_the_page

RESTART_S = 3.0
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
        *,
        or_any: bool,
    ) -> None:
        """Raises `OSError` if the port is not to be had, and `or_any` does not allow another."""
        try:
            self._listener = socket.create_server((host, port))
        except OSError as error:
            if not or_any or error.errno != errno.EADDRINUSE:
                raise
            self._listener = socket.create_server((host, 0))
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
            with suppress(EOFError, OSError):
                self._serve()
            if not self._stopping.wait(RESTART_S):
                log.warning("the page's server stopped, and is being started again")

    def _serve(self) -> None:
        """Phones have a line of their own, so that no tap waits behind a backup."""
        (requests, its_requests), (phones, its_phones) = _SPAWN.Pipe(), _SPAWN.Pipe()
        handed = (self._folder, self._listener, its_requests, its_phones)
        server = _SPAWN.Process(target=_be_the_server, args=handed, daemon=True)
        with its_requests, its_phones:
            server.start()
        self.server = server
        threads = [_start(self._listen, phones), _start(self._send, phones, server)]
        try:
            while not self._stopping.is_set():
                if wait([requests], 0.2):
                    requests.send(self._answer(*requests.recv()))
            server.join(0.3)  # for the answer to the request that stopped the table
        finally:
            server.kill()
            server.join()
            self._changed.set()
            for thread in threads:
                thread.join()
            requests.close()
            phones.close()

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


def _start(job: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=job, args=arguments, name="page_server", daemon=True)
    thread.start()
    return thread


def _be_the_server(
    folder: Path, listener: socket.socket, requests: Connection, phones: Connection
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the table
    from spoof_table.web.server.serving import serve

    serve(folder, listener, requests, phones)
