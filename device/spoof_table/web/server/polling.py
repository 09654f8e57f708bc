"""A WebSocket made of plain requests, for a browser whose own will not open."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette import status
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from spoof_table.web.server.websocket import MOST_MESSAGE_BYTES

PATIENCE_S = 4.0  # for a page to come for its news, and for there to be some
_GONE = {"type": "websocket.disconnect", "code": status.WS_1001_GOING_AWAY}
_FRESH = {"Cache-Control": "no-store"}


class _Polled:
    def __init__(self, opening: Request, serve: Callable[[WebSocket], Awaitable[None]]) -> None:
        self.up, self.down = asyncio.Queue[Message](), asyncio.Queue[str]()
        self.up.put_nowait({"type": "websocket.connect"})
        socket = WebSocket({**opening.scope, "type": "websocket"}, self.up.get, self._send)
        self.serving = asyncio.ensure_future(serve(socket))

    async def _send(self, message: Message) -> None:
        if text := message.get("text"):
            self.down.put_nowait(text)
            try:
                await asyncio.wait_for(self.down.join(), PATIENCE_S)
            except TimeoutError:
                self.up.put_nowait(_GONE)
                raise WebSocketDisconnect from None


class Polling:
    """A POST opens a line and gives its address, at which GET hears, POST says and DELETE ends."""

    def __init__(self, serve: Callable[[WebSocket], Awaitable[None]]) -> None:
        self._serve, self._lines = serve, dict[str, _Polled]()
        self.routes = [
            Route("/line", self._open, methods=["POST"]),
            Route("/line/{name}", self._use, methods=["GET", "POST", "DELETE"]),
        ]

    async def _open(self, request: Request) -> Response:
        line = self._lines[name := secrets.token_hex()] = _Polled(request, self._serve)
        line.serving.add_done_callback(lambda _: self._lines.pop(name))
        return Response(f"/line/{name}")

    async def _use(self, request: Request) -> Response:
        if line := self._lines.get(request.path_params["name"]):
            with suppress(TimeoutError, ClientDisconnect, ValueError):
                async with asyncio.timeout(PATIENCE_S):
                    return Response(await _answer(request, line), headers=_FRESH)
            line.up.put_nowait(_GONE)
        return Response(status_code=status.HTTP_410_GONE, headers=_FRESH)


async def _answer(request: Request, line: _Polled) -> str:
    if request.method == "DELETE":
        line.up.put_nowait(_GONE)
    elif request.method == "POST":
        if not 0 < int(request.headers.get("Content-Length", 0)) <= MOST_MESSAGE_BYTES:
            raise ValueError
        line.up.put_nowait({"type": "websocket.receive", "text": (await request.body()).decode()})
    else:
        news = await line.down.get()
        line.down.task_done()
        return news
    return ""
