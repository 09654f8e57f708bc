"""The server's process: uvicorn, with the pushed line on its event loop and Flask on threads."""

import asyncio
import logging
import socket
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, cast

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask
from starlette.routing import Router, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spoof_table.web.app import create_app
from spoof_table.web.server.websocket import MOST_LINES, MOST_MESSAGE_BYTES, Pushing
from spoof_table.web.table_api import TableApi

SILENCE_S = 20.0  # in the middle of a form or a download, after which the phone has gone
PING_S = 3.0  # a phone that misses one for this long again is out of touch
MOST_HEADER_BYTES = 16_384
_THREADS = 8
_SWITCH_S = 0.001  # the longest that a page being drawn keeps the interpreter from a tap


def serve(folder: Path, listener: socket.socket, requests: Connection, phones: Connection) -> None:
    """Returns when the table has gone, however it ended."""
    logging.basicConfig(format="spoof page: %(message)s")
    sys.setswitchinterval(_SWITCH_S)
    pages = create_app(cast("TableApi", _RemoteTable(requests)), folder)
    live, guest_pass = (
        pages.jinja_env.get_template("live.html"),
        pages.extensions["site"].guest_pass,
    )
    pushing = Pushing(lambda view: live.render(view=view), phones.send, guest_pass.matches)
    config = uvicorn.Config(
        Router([WebSocketRoute("/line", pushing.serve)], default=_on_threads(pages)),
        http="h11",
        ws="websockets-sansio",
        lifespan="off",
        log_config=None,
        log_level=logging.ERROR,  # a flood must not fill the log
        proxy_headers=False,
        server_header=False,
        limit_concurrency=2 * MOST_LINES,
        h11_max_incomplete_event_size=MOST_HEADER_BYTES,
        ws_max_size=MOST_MESSAGE_BYTES,
        ws_ping_interval=PING_S,
        ws_ping_timeout=PING_S,
        ws_per_message_deflate=False,
    )
    # Windows' other loop cannot take a listening socket that an earlier server has used.
    loop = asyncio.SelectorEventLoop()
    serving = uvicorn.Server(config).serve([listener])
    threading.Thread(target=loop.run_until_complete, args=(serving,), daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            loop.call_soon_threadsafe(pushing.show, phones.recv())


def _on_threads(pages: Flask) -> ASGIApp:
    def whole_body(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        """uvicorn finds the end of a body, so Flask may read one that is sent in chunks."""
        return pages(environ | {"wsgi.input_terminated": True}, start_response)

    threads = cast("ASGIApp", WSGIMiddleware(cast("Any", whole_body), _THREADS))

    async def patiently(scope: Scope, receive: Receive, send: Send) -> None:
        """A phone that walks out of range must not keep a thread."""
        gone = False

        async def hear() -> Message:
            with suppress(TimeoutError):
                return await asyncio.wait_for(receive(), SILENCE_S)
            return {"type": "http.disconnect"}

        async def say(message: Message) -> None:
            nonlocal gone
            try:
                if not gone:
                    await asyncio.wait_for(send(message), SILENCE_S)
            except TimeoutError:
                gone = True

        await threads(scope, hear, say)

    return patiently


class _RemoteTable:
    def __init__(self, line: Connection) -> None:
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
