"""The server's process, as the table starts it."""

import logging
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import cast

import waitress

from spoof_table.web.app import create_app
from spoof_table.web.security import MOST_UPLOAD_BYTES
from spoof_table.web.table_api import TableApi

_LAST_REPLY_S = 0.5  # for the answer to the request that stopped the table


class _RemoteTable:
    def __init__(self, line: "Connection") -> None:
        self._line, self._lock = line, threading.Lock()

    def __getattr__(self, request: str) -> Callable[..., object]:
        def ask(*arguments: object) -> object:
            with self._lock:
                self._line.send((request, arguments))
                answer = self._line.recv()
            if isinstance(answer, ValueError):
                raise answer
            return answer

        return ask


def _leave_with_the_table() -> None:
    sys.stdin.buffer.read()
    time.sleep(_LAST_REPLY_S)
    os._exit(0)


def main(folder: str, listener: str, line: str) -> None:
    threading.Thread(target=_leave_with_the_table, daemon=True).start()
    os.nice(19)
    logging.basicConfig(format="spoof page: %(message)s")
    logging.getLogger("waitress").setLevel(logging.ERROR)  # a flood must not fill the log
    waitress.serve(
        create_app(cast("TableApi", _RemoteTable(Connection(int(line)))), Path(folder)),
        sockets=[socket.socket(fileno=int(listener))],
        ident="Spoof Table",
        channel_timeout=20,
        cleanup_interval=5,
        max_request_header_size=16_384,
        max_request_body_size=MOST_UPLOAD_BYTES,
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
