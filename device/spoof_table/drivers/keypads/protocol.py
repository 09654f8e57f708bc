"""The lines that a keypad and the table exchange. No I/O."""

import re
from binascii import crc_hqx
from dataclasses import dataclass
from enum import Enum, StrEnum

from spoof_table.values.inputs import Button, Key

PROTOCOL = 1
BAUD = 38400
KEYS: tuple[Key, ...] = (*range(10), Button.BACK, Button.OK, Button.MENU)  # by code
LONGEST_LINE = 128  # with room for a later protocol, so that its keypads can still be named
_LINE = re.compile(rb"\$([A-Z](?:,[0-9A-F]{1,8})*)\*([0-9A-F]{4})")


class Kind(StrEnum):
    """The letter that begins a line."""

    STATUS = "S"  # protocol, firmware, session, identity, seat, stuck keys
    KEY = "K"  # session, number, code
    OPEN = "O"  # session
    TELL = "T"  # session, identity, seat, lamp
    ACKNOWLEDGE = "A"  # session, number
    BEEP = "B"  # session, Hz, ms


class Tone(Enum):
    """Hz and ms."""

    GOOD = (3000, 200)
    BAD = (400, 250)


@dataclass(frozen=True)
class Message:
    """One line whose checksum is right."""

    kind: str
    fields: tuple[int, ...]


def encode(kind: str, *fields: int) -> bytes:
    body = ",".join([kind, *(f"{field:X}" for field in fields)]).encode()
    return b"$%s*%04X\n" % (body, _checksum(body))


class LineParser:
    """Bytes in, cut up anyhow; sound lines out. It keeps one unfinished line at the most."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[Message]:
        *finished, self._unfinished = map(_last_start, (self._unfinished + data).split(b"\n"))
        return [line for text in finished if (line := _parse(text))]


def _last_start(text: bytes) -> bytes:
    """A dollar sign always starts afresh, so half a line does not spoil the next."""
    _, dollar, rest = text.rpartition(b"$")
    return dollar + rest if dollar and len(rest) < LONGEST_LINE else b""


def _parse(text: bytes) -> Message | None:
    match = _LINE.fullmatch(text)
    if not match or int(match[2], 16) != _checksum(match[1]):
        return None
    kind, *fields = match[1].decode().split(",")
    return Message(kind, tuple(int(field, 16) for field in fields))


def _checksum(body: bytes) -> int:
    return crc_hqx(body, 0xFFFF)
