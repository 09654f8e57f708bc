"""A keypad in Python, on a pseudo-terminal, so that the real driver runs with no AVR tools."""

import os
import sys
import tty
from collections import deque
from contextlib import suppress

from spoof_table.drivers.keypads.link import STALE_S
from spoof_table.drivers.keypads.ports import MOST_BYTES_A_READ
from spoof_table.drivers.keypads.protocol import KEYS, PROTOCOL, Kind, LineParser, Message, encode
from spoof_table.values.inputs import Key

FIRMWARE = 1
HEARTBEAT_S = 0.25
RESEND_S = 0.05
TABLE_GONE_S = 3.0

assert sys.platform != "win32"  # which has no pseudo-terminals


class Cable:
    """A serial port, seen from the far end. Closing it is pulling the plug."""

    def __init__(self) -> None:
        self._far, self._near = os.openpty()
        tty.setraw(self._near)
        os.set_blocking(self._far, False)
        self.port = os.ttyname(self._near)

    def read(self) -> bytes:
        with suppress(BlockingIOError):
            return os.read(self._far, MOST_BYTES_A_READ)
        return b""

    def write(self, data: bytes) -> None:
        with suppress(BlockingIOError):
            os.write(self._far, data)

    def close(self) -> None:
        os.close(self._far)
        os.close(self._near)


class MockKeypad:
    """To plug it in, keep calling `cable.write(keypad.turn(cable.read(), now))`."""

    def __init__(self, seat: int = 0, identity: int = 0) -> None:
        self.seat, self.identity = seat, identity
        self.stuck: set[Key] = set()
        self.clicks = 0
        self.tones: deque[tuple[int, int]] = deque(maxlen=100)
        self._now = self._heard_at = 0.0
        self.reset()

    def reset(self) -> None:
        self.lamp = False
        self._parser = LineParser()
        self._session = self._number = 0
        self._presses: list[tuple[Key, float]] = []
        self._sent_at: float | None = None
        self._beat_due = float("-inf")

    def press(self, key: Key) -> None:
        if key not in self.stuck:
            self._presses.append((key, self._now))

    def turn(self, heard: bytes, now: float) -> bytes:
        self._now = now
        for line in self._parser.feed(heard):
            self._obey(line)
        self.lamp &= now - self._heard_at < TABLE_GONE_S
        if self._presses and now - self._presses[0][1] >= STALE_S:
            self._take_off(len(self._presses))
        return self._beat() + self._send_press()

    def _obey(self, line: Message) -> None:
        match line:
            case Message(Kind.OPEN, (session,)):
                if session != self._session and self._sent_at is not None:
                    self._take_off(len(self._presses))
                self._session, self._beat_due = session, self._now
            case Message(Kind.TELL, (self._session, identity, seat, lamp)):
                self.identity, self.seat, self.lamp = identity, seat, bool(lamp)
                self._heard_at = self._now
            case Message(Kind.ACKNOWLEDGE, (self._session, self._number)) if self._presses:
                self._take_off(1)
                self.clicks += 1
            case Message(Kind.BEEP, (self._session, hz, ms)):
                self.tones.append((hz, ms))

    def _take_off(self, count: int) -> None:
        del self._presses[:count]
        self._number, self._sent_at = (self._number + 1) % 2**16, None

    def _beat(self) -> bytes:
        if self._now < self._beat_due:
            return b""
        self._beat_due = self._now + HEARTBEAT_S
        about = (self.identity, self.seat, sum(1 << KEYS.index(key) for key in self.stuck))
        return encode(Kind.STATUS, PROTOCOL, FIRMWARE, self._session, *about)

    def _send_press(self) -> bytes:
        waiting = self._sent_at is not None and self._now - self._sent_at < RESEND_S
        if waiting or not (self._presses and self._session):
            return b""
        self._sent_at = self._now
        return encode(Kind.KEY, self._session, self._number, KEYS.index(self._presses[0][0]))
