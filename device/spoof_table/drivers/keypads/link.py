"""The table's side of the exchange with one keypad: bytes and time in; presses and bytes out."""

import secrets
from dataclasses import dataclass

from spoof_table.drivers.keypads.protocol import (
    KEYS,
    PROTOCOL,
    Kind,
    LineParser,
    Message,
    Tone,
    encode,
)
from spoof_table.values.inputs import Key

SILENT_S = 2.0
STALE_S = 2.0


@dataclass(frozen=True)
class Status:
    """What a keypad says of itself. An identity or seat that it has not been given is 0."""

    firmware: int
    identity: int
    seat: int
    stuck: tuple[Key, ...]


class Link:
    """Silent until a keypad speaks, so nothing is ever written to any other device."""

    def __init__(self, now: float) -> None:
        self.status: Status | None = None
        self.other_protocol: int | None = None
        # What the keypad should have. It is told at every heartbeat, so a lost line is no matter.
        self.identity, self.seat, self.lamp = 0, 0, False
        self._parser, self._replies = LineParser(), bytearray()
        self._now = self._heard_at = now
        self._session = _token()
        self._answered = False  # in any session
        self._opened = False  # the keypad has used this one
        self._owed = False  # a reply to its heartbeat
        self._last_number: int | None = None
        self._told: tuple[int, int, int] | None = None

    @property
    def quiet_s(self) -> float:
        return self._now - self._heard_at

    @property
    def alive(self) -> bool:
        """Whether lines are getting through both ways."""
        return self._answered and self.quiet_s < SILENT_S

    def hear(self, data: bytes, now: float) -> list[Key]:
        """Call it often, with or without data."""
        away_s, self._now = now - self._now, now
        if away_s >= STALE_S:  # there is no telling how long these bytes have waited
            self._heard_at += away_s
            self._start_session()
        keys = []
        for line in self._parser.feed(data):
            match line:
                case Message(Kind.STATUS, (protocol, *_)) if protocol != PROTOCOL:
                    self.other_protocol = protocol
                case Message(Kind.STATUS, (_, firmware, session, identity, seat, stuck)):
                    jammed = tuple(key for code, key in enumerate(KEYS) if stuck >> code & 1)
                    self._beat(session, Status(firmware, identity, seat, jammed))
                case Message(Kind.KEY, (self._session, number, code)) if code < len(KEYS):
                    if self._is_new(number):
                        keys.append(KEYS[code])
        return keys

    def beep(self, tone: Tone) -> None:
        if self.alive:
            self._replies += encode(Kind.BEEP, self._session, *tone.value)

    def rename(self) -> None:
        self.identity = _token()

    def to_say(self) -> bytes:
        wanted = (self.identity, self.seat, int(self.lamp))
        if self._owed and not self._opened:
            self._replies += encode(Kind.OPEN, self._session)
        elif self._opened and self.alive and (self._owed or wanted != self._told):
            self._replies += encode(Kind.TELL, self._session, *wanted)
            self._told = wanted
        replies, self._replies, self._owed = bytes(self._replies), bytearray(), False
        return replies

    def _start_session(self) -> None:
        """Presses are numbered within a session, and those of any other are never taken."""
        self._session = _token()
        self._opened = self._owed = False
        self._last_number = self._told = None

    def _beat(self, session: int, status: Status) -> None:
        if not self.status:
            self.identity, self.seat = status.identity or _token(), status.seat
        self.status = status
        if session == self._session:
            self._note_answer()
        elif self._opened:  # it has been reset
            self._start_session()
        self._owed = True

    def _is_new(self, number: int) -> bool:
        """A keypad sends one press until it is acknowledged, so a repeat is always of the last."""
        self._note_answer()
        self._replies += encode(Kind.ACKNOWLEDGE, self._session, number)
        last, self._last_number = self._last_number, number
        return number != last

    def _note_answer(self) -> None:
        self._opened = self._answered = True
        self._heard_at = self._now


def _token() -> int:
    """32 bits, and never 0."""
    return 1 + secrets.randbelow(2**32 - 1)
