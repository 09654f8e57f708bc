"""Starts the table's page, and knows its address."""

import logging
import os
import secrets
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator
from pathlib import Path

from spoof_table.app.hardware.computer import is_a_service
from spoof_table.app.hardware.wifi import Wifi
from spoof_table.app.health import HealthSource
from spoof_table.settings.settings import Settings
from spoof_table.values.health import Audience, Finding, Health, Trouble
from spoof_table.values.phones import Broadcast, PhoneNews
from spoof_table.web.landlord.pin import Pin
from spoof_table.web.server.address import own_address
from spoof_table.web.server.process import ServerProcess
from spoof_table.web.table_api import TableApi
from spoof_table.words import hardware
from spoof_table.words import wifi as words

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
LOOK_EVERY_S = 2.0
HOST_LINK_S = 60.0  # for a browser to start
CODE_S = 300.0  # on the screen, and then as long again for somebody who has just scanned it
_CODE_LETTERS = 6
_ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"  # which spells no word, and has no two alike

log = logging.getLogger(__name__)


class JoinCodes:
    """The code on the screen lets a phone in. It changes, so that an old photograph does not."""

    def __init__(self) -> None:
        self.shown = self._before = _new_code()
        self._change_at = CODE_S

    def turn(self, now: float) -> None:
        if now >= self._change_at:
            self._before, self.shown, self._change_at = self.shown, _new_code(), now + CODE_S

    def accepts(self, typed: str) -> bool:
        return "".join(typed.split()).upper() in (self.shown, self._before)


def _new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LETTERS))


class PageHost(HealthSource):
    """The page's server process, once it is opened, and the ways in to it."""

    def __init__(
        self, folder: Path, settings: Settings, wifi: Wifi, hear: Callable[[PhoneNews], None]
    ) -> None:
        self.address, self.codes = "", JoinCodes()
        self.server: ServerProcess | None = None
        self._folder, self._wifi, self._hear = folder, wifi, hear
        self._port, self._named_host = settings.page_port, settings.page_address
        self._reached_at = ""  # a visit counts only for the address that the page had at the time
        self._loopback_only, self._why_not_open, self._look_at = False, "", 0.0
        self._host_link, self._host_link_until = "", 0.0

    def open(self, api: TableApi, *, loopback_only: bool) -> None:
        if not (port := self._port):
            return
        self._loopback_only, host = loopback_only, LOOPBACK if loopback_only else EVERYWHERE
        self._see_to_the_pin()
        try:
            self.server = ServerProcess(api, self._hear, self._folder, host, port)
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

    def open_for_the_host(self, tell: Callable[[str], None]) -> None:
        """Opens the landlord's page in this computer's browser, which may be slow to start."""
        if not self.server:
            tell(hardware.NO_PAGE_TO_OPEN)
            return
        self._host_link, self._host_link_until = secrets.token_hex(), time.monotonic() + HOST_LINK_S
        address = f"http://{LOOPBACK}:{self.server.port}/host/{self._host_link}"

        def browse() -> None:
            tell(hardware.PAGE_OPENED if webbrowser.open(address) else hardware.NO_BROWSER)

        threading.Thread(target=browse, name="browser", daemon=True).start()

    def use_host_link(self, link: str) -> bool:
        is_it = secrets.compare_digest(link.encode(), self._host_link.encode())
        if opens := is_it and time.monotonic() < self._host_link_until:
            self._host_link_until = 0.0
        return opens

    def note_visit(self) -> None:
        self._reached_at = self.address
        self._wifi.note_visit()

    def push(self, broadcast: Broadcast) -> None:
        if self.server:
            self.server.push(broadcast)

    def findings(self) -> Iterator[Finding]:
        if self._why_not_open:
            yield Finding("Page", Health.BAD, self._why_not_open, hardware.NO_PAGE)
        elif self.server and not self.address:
            yield Finding("Page", Health.NOTE, "on no network", hardware.NO_NETWORK)
        elif self.server and self.server.port != self._port:
            yield Finding("Page", Health.NOTE, f"{self.address}, since port {self._port} was taken")
        elif self.server:
            yield Finding("Page", Health.GOOD, self.address)
        if self.address and self.address == self._reached_at:
            yield Finding("Phones", Health.GOOD, words.REACHED)
        elif self.address and "//127." not in self.address:
            advice = words.NO_PHONE_ON_THE_HOTSPOT if self._wifi.hotspot else words.NO_PHONE_YET
            yield Finding("Phones", Health.NOTE, words.NOT_REACHED, advice)

    def troubles(self) -> Iterator[Trouble]:
        if self._why_not_open:
            yield Trouble(f"Phones cannot join: {self._why_not_open}", Audience.THE_ROOM)

    def close(self) -> None:
        if self.server:
            self.server.close()

    def _see_to_the_pin(self) -> None:
        """A service has nobody to tell, so it leaves that to the installer and `spoof pin`."""
        try:
            if not (is_a_service() or (pin := Pin(self._folder)).is_set):
                print(pin.draw(), hardware.HOST_KEY, file=sys.stderr)
        except OSError as error:  # and until it can be, no PIN opens the page
            log.warning("the landlord's PIN could not be saved: %s", error.strerror)

    def _look(self) -> None:
        if self.server:
            named = self._wifi.address or self._named_host
            host = LOOPBACK if self._loopback_only else named or own_address()
            self.address = f"http://{host}:{self.server.port}/" if host else ""
