"""One serial port, from when it appears until it goes: opens it, listens, and tries again."""

import logging
from concurrent.futures import Executor, Future
from typing import TYPE_CHECKING

from spoof_table.drivers.keypads import ports
from spoof_table.drivers.keypads.link import Link
from spoof_table.values.inputs import Key

if TYPE_CHECKING:
    from serial import Serial

PATIENCE_S = 5.0  # a Nano spends the first second or two in its bootloader
MOST_TRIES = 2  # at a port that has never held a keypad

log = logging.getLogger(__name__)


class Connection:
    """One serial port, and the link to its keypad if it has one."""

    def __init__(self, name: str, background: Executor) -> None:
        """Opening and closing can block, so they are done in the `background`."""
        self.name = name
        self.link: Link | None = None
        self.trouble: str | None = None
        self._background = background
        self._opening: Future[Serial] | None = None
        self._closing: Future[None] | None = None
        self._port: Serial | None = None
        self._tries_left = MOST_TRIES
        self._held_a_keypad = False

    def try_to_open(self) -> None:
        """Open the port, unless it is open already or has been given up on."""
        busy = self._port or self._opening or (self._closing and not self._closing.done())
        if self._tries_left and not busy:
            self._opening = self._background.submit(ports.open_port, self.name)

    def listen(self, now: float) -> list[Key]:
        try:
            return self._listen(now)
        except Exception as error:
            self._fail(error)
            return []

    def reply(self) -> None:
        try:
            if self._port and self.link:
                ports.send(self._port, self.link.to_say())
        except Exception as error:
            self._fail(error)

    def close(self) -> None:
        opening, port = self._opening, self._port
        self._opening = self._port = self.link = None
        if opening:
            opening.add_done_callback(_close_unwanted)
        if port:
            self._closing = self._background.submit(ports.close_port, port)

    def _listen(self, now: float) -> list[Key]:
        if self._opening and self._opening.done():
            opening, self._opening = self._opening, None
            self._port, self.link = opening.result(), Link(now)
        if not (self._port and (link := self.link)):
            return []
        keys = link.hear(self._port.read(ports.MOST_BYTES_A_READ), now)
        self._held_a_keypad |= link.status is not None
        if link.alive:
            self.trouble = None
        elif link.quiet_s >= PATIENCE_S:
            self._give_up(link)
        return keys

    def _give_up(self, link: Link) -> None:
        """A keypad's port is opened again at the next search, which resets the keypad."""
        self.close()
        if self._held_a_keypad:
            self._note("a keypad that is not answering")
            return
        self._tries_left -= 1
        if link.other_protocol is None:
            self._note("not a keypad, or one that needs `spoof flash`")
        else:
            self._note(f"a keypad that speaks protocol {link.other_protocol}: run `spoof flash`")

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, ports.PORT_ERRORS):
            self._note("its driver has gone wrong", error)
        else:
            self._note("cut off" if self._port else ports.why_not_open(error))
        self.close()

    def _note(self, trouble: str, error: Exception | None = None) -> None:
        if trouble != self.trouble:
            log.warning("%s: %s", self.name, trouble, exc_info=error)
        self.trouble = trouble


def _close_unwanted(opening: "Future[Serial]") -> None:
    if not opening.exception():
        ports.close_port(opening.result())
