"""The table's end of the page: starts the server's process, answers it, and keeps it going."""

import errno
import logging
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing import Pipe
from pathlib import Path

from spoof_table.web.table_api import TableApi

RESTART_S = 3.0

log = logging.getLogger(__name__)


class ServerProcess:
    """Runs the page's server as a child process, and answers its requests."""

    def __init__(self, api: TableApi, folder: Path, host: str, port: int, *, or_any: bool) -> None:
        """Raises `OSError` if the port is not to be had, and `or_any` does not allow another."""
        try:
            self._listener = socket.create_server((host, port))
        except OSError as error:
            if not or_any or error.errno != errno.EADDRINUSE:
                raise
            self._listener = socket.create_server((host, 0))
        self.port: int = self._listener.getsockname()[1]
        self.server: subprocess.Popen[bytes] | None = None
        self._api, self._folder = api, folder
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="page_server", daemon=True)
        self._thread.start()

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
        ours, theirs = Pipe()
        handed = (self._listener.fileno(), theirs.fileno())
        command = [
            sys.executable,
            "-P",
            "-m",
            "spoof_table.web",
            *map(str, (self._folder, *handed)),
        ]
        # It leaves when its standard input closes, which it does however the table ends.
        # A process group of its own keeps Ctrl+C for the table.
        with (
            ours,
            subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=handed,
                process_group=0,
            ) as self.server,
        ):
            theirs.close()
            while not self._stopping.is_set():
                if ours.poll(0.2):
                    ours.send(self._answer(*ours.recv()))

    def _answer(self, request: str, arguments: tuple[object, ...]) -> object:
        try:
            return getattr(self._api, request)(*arguments)
        except (ValueError, LookupError) as refusal:
            return ValueError(str(refusal))
        except Exception:
            log.exception("the page's request to %s failed", request)
            return ValueError("the table could not do that")
