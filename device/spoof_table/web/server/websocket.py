"""The line to each open page: the table's changes go down it, and a phone's taps come up it."""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from limits import parse
from limits.strategies import FixedWindowRateLimiter
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from spoof_table.values.phones import (
    Broadcast,
    InTouch,
    Join,
    Phone,
    PhoneNews,
    PhoneRequest,
    PhoneView,
    Tap,
)
from spoof_table.values.view import View
from spoof_table.web.server.rate_counts import RateCounts

MOST_LINES, MOST_LINES_TO_AN_ADDRESS = 200, 64
MOST_MESSAGE_BYTES = 1024
HELLO_S = 5.0
BEAT_S = 2.0  # so that a page can tell a quiet table from a dead line
EACH_PHONES_MESSAGES = parse("40 per 2 seconds")
EACH_ADDRESSES_LINES = parse("300 per minute")


class _Hello(msgspec.Struct, forbid_unknown_fields=True):
    guest_pass: str
    secret: Annotated[str, msgspec.Meta(min_length=32)] | None = None  # an onlooker has none


class _Said(msgspec.Struct, forbid_unknown_fields=True):
    join: Join | None = None
    tap: Tap | None = None

    @property
    def request(self) -> PhoneRequest:
        if request := self.join or self.tap:
            return request
        raise msgspec.ValidationError("Expected `join` or `tap`")


@dataclass(eq=False)
class _Line:
    socket: WebSocket
    address: str
    guest_pass: str = ""
    phone: Phone | None = None
    heard: int = 0  # requests, so that a page knows whether any was lost with its line
    behind: asyncio.Event = field(default_factory=asyncio.Event)


class Pushing:
    """Keeps every open page up to date. One that is slow skips to the latest, and holds up none."""

    def __init__(
        self,
        draw: Callable[[View], str],
        tell: Callable[[PhoneNews], None],
        admits: Callable[[str], bool],
    ) -> None:
        self._draw, self._tell, self._admits = draw, tell, admits
        self._lines: set[_Line] = set()
        self._latest: Broadcast | None = None
        self._drawn = ""  # of the latest view
        self._limiter = FixedWindowRateLimiter(RateCounts())

    def show(self, broadcast: Broadcast) -> None:
        before, self._latest = self._latest, broadcast
        if not before or before.view != broadcast.view:
            self._drawn = ""
        for line in sorted(self._lines, key=lambda line: line.phone is None):  # players first
            line.behind.set()

    async def serve(self, socket: WebSocket) -> None:
        line = _Line(socket, socket.client.host if socket.client else "")
        if not self._may_open(line):
            await socket.close(status.WS_1008_POLICY_VIOLATION)
            return
        self._lines.add(line)
        try:
            with suppress(WebSocketDisconnect):
                await socket.accept()
                try:
                    await self._converse(line)
                except (ValueError, TimeoutError, KeyError) as error:  # the last, if it is binary
                    why = str(error) if isinstance(error, ValueError) else "Expected JSON as text"
                    await socket.close(status.WS_1008_POLICY_VIOLATION, ascii(why)[1:-1][:120])
        finally:
            self._lines.remove(line)
            if line.phone:
                self._say_who_is_in_touch()

    def _may_open(self, line: _Line) -> bool:
        neighbours = sum(other.address == line.address for other in self._lines)
        room = len(self._lines) < MOST_LINES and neighbours < MOST_LINES_TO_AN_ADDRESS
        return room and self._limiter.hit(EACH_ADDRESSES_LINES, line.address)

    async def _converse(self, line: _Line) -> None:
        text = await asyncio.wait_for(line.socket.receive_text(), HELLO_S)
        hello = msgspec.json.decode(text, type=_Hello)
        line.guest_pass = hello.guest_pass
        await self._check_the_pass(line)
        if hello.secret:
            line.phone = hashlib.sha256(hello.secret.encode()).hexdigest()
            self._say_who_is_in_touch()
        sending = asyncio.create_task(self._keep_up_to_date(line))
        try:
            async for text in line.socket.iter_text():
                request = msgspec.json.decode(text, type=_Said).request
                if not line.phone:
                    raise ValueError("An onlooker can only watch")
                if not self._limiter.hit(EACH_PHONES_MESSAGES, line.phone):
                    raise ValueError("Too many messages")
                await self._check_the_pass(line)
                self._tell((line.phone, request))
                line.heard += 1
        finally:
            sending.cancel()

    async def _check_the_pass(self, line: _Line) -> None:
        if not self._admits(line.guest_pass):
            await line.socket.send_json({"shut_out": True})
            raise ValueError("Scan the code on the table's screen")

    async def _keep_up_to_date(self, line: _Line) -> None:
        sent: dict[str, object] = {}
        clock, beat_at = asyncio.get_running_loop(), 0.0
        with suppress(WebSocketDisconnect, RuntimeError):  # the line has closed
            while self._admits(line.guest_pass):
                line.behind.clear()
                now = {"table": self._table(), "keypad": self._keypad(line), "heard": line.heard}
                news = {part: it for part, it in now.items() if it and it != sent.get(part)}
                if news or clock.time() >= beat_at:
                    sent, beat_at = sent | news, clock.time() + BEAT_S
                    await line.socket.send_text(msgspec.json.encode(news).decode())
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(beat_at):
                        await line.behind.wait()

    def _table(self) -> str:
        if self._latest and not self._drawn:
            self._drawn = self._draw(self._latest.view)
        return self._drawn

    def _keypad(self, line: _Line) -> PhoneView | None:
        return self._latest.phones.get(line.phone) if self._latest and line.phone else None

    def _say_who_is_in_touch(self) -> None:
        self._tell(InTouch(frozenset(line.phone for line in self._lines if line.phone)))
