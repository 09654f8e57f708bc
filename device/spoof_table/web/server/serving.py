"""The server's process: uvicorn, with the pushed line on its event loop and Flask on threads."""

import asyncio
import logging
import socket
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from io import BytesIO
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import Any, cast

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask
from starlette.requests import Request
from starlette.routing import Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from spoof_table.web.app import create_app
from spoof_table.web.server.polling import Polling
from spoof_table.web.server.security import most_bytes
from spoof_table.web.server.websocket import MOST_MESSAGE_BYTES, Pushing
from spoof_table.web.table_api import TableApi

SILENCE_S = 20.0  # in the middle of a form, after which the phone has gone
PING_S = 3.0  # a phone that misses one for this long again is out of touch
MOST_HEADER_BYTES = 16_384
MOST_CONNECTIONS = 200
_SWITCH_S = 0.001  # the longest that a page being drawn keeps the interpreter from a tap


def serve(
    folder: Path, listener: socket.socket, requests: Sequence[Connection], phones: Connection
) -> None:
    """Returns when the table has gone, however it ended."""
    logging.basicConfig(format="spoof page: %(message)s")
    sys.setswitchinterval(_SWITCH_S)
    pages = create_app(cast("TableApi", _RemoteTable(requests)), folder)
    live, guest_pass = (
        pages.jinja_env.get_template("live.html"),
        pages.extensions["site"].guest_pass,
    )
    pushing = Pushing(lambda view: live.render(view=view), phones.send, guest_pass.matches)
    lines = [WebSocketRoute("/line", pushing.serve), *Polling(pushing.serve).routes]
    config = uvicorn.Config(
        Router(lines, default=_on_threads(pages, len(requests))),
        http=_FairShares,
        ws="websockets-sansio",
        lifespan="off",
        log_config=None,
        log_level=logging.ERROR,  # a flood must not fill the log
        proxy_headers=False,
        server_header=False,
        reset_contextvars=True,  # or a request starts with what an earlier one left in them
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


def _on_threads(pages: Flask, threads: int) -> ASGIApp:
    """A thread is given a whole request and leaves a whole answer, so no phone can keep one."""

    def with_its_body(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        body, length = environ["asgi.scope"]["body"]
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        return pages(environ | {"wsgi.input": body, "CONTENT_LENGTH": str(length)}, start_response)

    answer = cast("ASGIApp", WSGIMiddleware(cast("Any", with_its_body), threads, send_queue_size=0))

    async def hear_out(scope: Scope, receive: Receive, send: Send) -> None:
        body = BytesIO(), 0
        if scope["type"] == "http" and scope["method"] == "POST":
            headers = Request(scope).headers
            with pages.test_request_context(headers=headers.items()):
                most = most_bytes()
            try:
                body = await _read(receive, most)
            except (TimeoutError, EOFError):
                return
        await answer({**scope, "body": body}, receive, send)

    return hear_out


async def _read(receive: Receive, most: int) -> tuple[BytesIO, int]:
    """With its length. What is over is read and dropped, since a browser must finish to be told."""
    body, length, more = BytesIO(), 0, True
    while more:
        message = await asyncio.wait_for(receive(), SILENCE_S)
        if message["type"] != "http.request":
            raise EOFError
        length, more = length + len(message["body"]), message["more_body"]
        if length <= most:
            body.write(message["body"])
    body.seek(0)
    return body, length


class _FairShares(H11Protocol):
    """When there are too many connections, the address that has the most loses one."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MOST_CONNECTIONS:
            shares = defaultdict[object, list[H11Protocol]](list)
            for each in cast("set[H11Protocol]", self.connections):
                shares[each.client and each.client[0]].append(each)
            max(shares.values(), key=len)[0].transport.abort()


class _RemoteTable:
    """There is a pipe for each thread, so that no request waits for another's answer."""

    def __init__(self, pipes: Iterable[Connection]) -> None:
        self._free = SimpleQueue[Connection]()
        for pipe in pipes:
            self._free.put(pipe)

    def __getattr__(self, request: str) -> Callable[..., object]:
        def ask(*arguments: object) -> object:
            pipe = self._free.get()
            try:
                pipe.send((request, arguments))
                answer = pipe.recv()
            finally:
                self._free.put(pipe)
            if isinstance(answer, ValueError):
                raise answer
            return answer

        return ask
