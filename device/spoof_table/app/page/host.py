"""Starts the table's page, and knows its address."""

import logging
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from spoof_table.app.health import HealthSource
from spoof_table.app.page.join_code import JoinCodes
from spoof_table.values.health import Finding, Health
from spoof_table.values.phones import Broadcast, PhoneNews
from spoof_table.web.landlord.pin import pin_is_set
from spoof_table.web.server.address import own_address
from spoof_table.web.server.process import ServerProcess
from spoof_table.web.table_api import TableApi
from spoof_table.words import hardware
from spoof_table.words import landlord as landlord_words
from spoof_table.words import wifi as words

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
LOOK_EVERY_S = 2.0

log = logging.getLogger(__name__)


class PageHost(HealthSource):
    """The page's server process, once it is opened, and where a phone can find it."""

    def __init__(
        self,
        folder: Path,
        port: int | None,
        hear: Callable[[PhoneNews], None],
        host: Callable[[], str] = str,
    ) -> None:
        """With no port, there is no page. With no host, it is found from the network."""
        self.address, self.codes = "", JoinCodes()
        self.server: ServerProcess | None = None
        self._folder, self._port, self._hear, self._host = folder, port, hear, host
        self._loopback_only, self._why_not_open = False, ""
        self._look_at, self._lacks_a_pin = 0.0, False

    def open(self, api: TableApi, *, loopback_only: bool, any_port: bool = False) -> None:
        """On loopback, or with `any_port`, another port will do if its own is taken."""
        if not (port := self._port):
            return
        self._loopback_only, host = loopback_only, LOOPBACK if loopback_only else EVERYWHERE
        try:
            self.server = ServerProcess(
                api, self._hear, self._folder, host, port, or_any=loopback_only or any_port
            )
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
            self._why_not_open = f"port {port} cannot be used ({cause})"
            log.warning("there is no page: %s", self._why_not_open)
        self._look()

    def turn(self, now: float) -> None:
        """The address changes when the computer joins or leaves a network."""
        if not self._loopback_only:  # where the code is printed once, and nobody else can use it
            self.codes.turn(now)
        if now >= self._look_at:
            self._look_at = now + LOOK_EVERY_S
            self._look()

    @property
    def join_address(self) -> str:
        """For the table's own screen alone, since it lets a phone in."""
        return f"{self.address}join/{self.codes.shown}" if self.address else ""

    def push(self, broadcast: Broadcast) -> None:
        if self.server:
            self.server.push(broadcast)

    def findings(self) -> Iterator[Finding]:
        if self._why_not_open:
            yield Finding("Page", Health.BAD, self._why_not_open, hardware.NO_PAGE)
        elif self.address:
            yield Finding("Page", Health.GOOD, self.address)
        elif self.server:
            yield Finding("Page", Health.NOTE, "on no network", hardware.NO_NETWORK)
        if self._lacks_a_pin and not pin_is_set(self._folder):  # as it may be, a moment ago
            yield Finding("PIN", Health.BAD, "none has been set", hardware.NO_PIN)

    def troubles(self) -> Iterator[str]:
        if self._lacks_a_pin:
            yield landlord_words.NO_PIN

    def close(self) -> None:
        if self.server:
            self.server.close()

    def _look(self) -> None:
        if self.server:
            # On loopback only this computer's own user can reach the page.
            self._lacks_a_pin = not self._loopback_only and not pin_is_set(self._folder)
            host = LOOPBACK if self._loopback_only else self._host() or own_address()
            self.address = f"http://{host}:{self.server.port}/" if host else ""


class Visits(HealthSource):
    """A visit counts only for the address that the page had at the time."""

    def __init__(self, address: Callable[[], str], on_the_hotspot: Callable[[], bool]) -> None:
        self._address, self._on_the_hotspot, self._reached_at = address, on_the_hotspot, ""

    def note(self) -> None:
        self._reached_at = self._address()

    def findings(self) -> Iterator[Finding]:
        address = self._address()
        if address and address == self._reached_at:
            yield Finding("Phones", Health.GOOD, words.REACHED)
        elif address and "//127." not in address:
            advice = words.NO_PHONE_ON_THE_HOTSPOT if self._on_the_hotspot() else words.NO_PHONE_YET
            yield Finding("Phones", Health.NOTE, words.NOT_REACHED, advice)
