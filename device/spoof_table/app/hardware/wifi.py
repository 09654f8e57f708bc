"""The table's Wi-Fi, looked after on a thread of its own."""

import threading
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, Full, Queue

from spoof_table.app.health import HealthSource
from spoof_table.drivers.wifi.chooser import TRIAL_MINUTES, WifiChooser, unusable
from spoof_table.drivers.wifi.network_manager import (
    HOTSPOT_ADDRESS,
    NetworkError,
    NetworkManager,
    Radio,
)
from spoof_table.values.health import Audience, Finding, Health, Trouble
from spoof_table.values.machine import Hotspot, WifiState
from spoof_table.web.server.address import own_address
from spoof_table.words import wifi as words
from spoof_table.words.screen import sentence

STEP_EVERY_S = 5.0
LAST_REPLY_S = 3.0  # for the page to answer a phone before its network goes
# A table in a room has more need of the pub's network than of its own.
LOOK_EVERY_S, LOOK_EVERY_S_IN_A_ROOM = 600.0, 60.0


class Wifi(HealthSource):
    """Takes requests from any thread, and answers at once. It does nothing until it is started."""

    def __init__(self) -> None:
        self._chooser: WifiChooser | None = None
        self._requests: Queue[Callable[[Radio], None]] = Queue(maxsize=2)
        self._stopping = threading.Event()

    def start(self, manager: NetworkManager, *, in_a_room: bool) -> None:
        look_every_s = LOOK_EVERY_S_IN_A_ROOM if in_a_room else LOOK_EVERY_S
        self._chooser = WifiChooser(manager, time.monotonic, _has_a_network, look_every_s)
        threading.Thread(target=self._run, args=[self._chooser], name="wifi", daemon=True).start()

    @property
    def state(self) -> WifiState | None:
        return self._chooser.state if self._chooser else None

    @property
    def hotspot(self) -> Hotspot | None:
        return state.hotspot if (state := self.state) else None

    @property
    def address(self) -> str:
        """The table's own, on its hotspot."""
        return HOTSPOT_ADDRESS if self.hotspot else ""

    @property
    def can_start_hotspot(self) -> bool:
        return bool(self.state and not self.state.hotspot and not self.state.trouble)

    @property
    def on_trial(self) -> bool:
        return bool(self.state and self.state.on_trial)

    @property
    def why_no_code(self) -> str:
        """For the place of the page's code, should the table have no address."""
        if not (state := self.state):
            return ""
        if state.trouble:
            return f"{sentence(state.trouble)} {state.remedy}"
        return words.joining(state.joining) if state.joining else words.LOOKING

    def troubles(self) -> Iterator[Trouble]:
        """The phone that these concern cannot reach the page."""
        return (Trouble(text, Audience.THE_ROOM) for text in self._news())

    def _news(self) -> Iterator[str]:
        if not (state := self.state):
            return
        if state.joining:
            yield words.joining(state.joining)
        elif state.on_trial:
            yield words.scan_to_keep(state.network, TRIAL_MINUTES)
        elif failure := self._started.recent_failure:
            yield sentence(failure)
        elif state.hotspot and state.full:
            yield f"{sentence(words.FULL)} {words.MAKE_ROOM}"

    def note_visit(self) -> None:
        if self._chooser:
            self._chooser.reached = True

    def start_hotspot(self) -> None:
        self._ask(self._started.start_hotspot)

    def choose(self, *, always: bool) -> None:
        self._ask(partial(self._started.choose, always=always))

    def change_password(self) -> None:
        self._ask(self._started.change_password)

    def join(self, name: str, password: str) -> None:
        if not name:
            raise ValueError(words.NO_NAME)
        if len(name.encode()) > 32:
            raise ValueError(words.LONG_NAME)
        if "Cc" in map(unicodedata.category, name):
            raise ValueError(words.BAD_NAME)
        if not password and name in self._started.state.locked:
            raise ValueError(words.needs_a_password(name))
        if password and not (8 <= len(password) <= 63 and password.isprintable()):
            raise ValueError(words.BAD_PASSWORD)
        self._ask(partial(self._started.join, name=name, password=password))

    def findings(self) -> Iterator[Finding]:
        if state := self.state:
            yield from _findings(state)

    def close(self) -> None:
        """The network is left as it is, so that phones keep it while the table restarts."""
        self._stopping.set()

    @property
    def _started(self) -> WifiChooser:
        if not self._chooser:
            raise ValueError(words.NOT_OURS)
        return self._chooser

    def _ask(self, request: Callable[[Radio], None]) -> None:
        try:
            self._requests.put_nowait(request)
        except Full:
            raise ValueError(words.BUSY) from None

    def _run(self, chooser: WifiChooser) -> None:
        request = None
        while not self._stopping.is_set():
            chooser.step(request)
            request = None
            with suppress(Empty):
                request = self._requests.get(timeout=STEP_EVERY_S)
                self._stopping.wait(LAST_REPLY_S)


def check_radio(manager: NetworkManager) -> Iterator[Finding]:
    """For a table that is not running. It changes nothing."""
    try:
        radio = manager.radio()
    except NetworkError as error:
        yield from _findings(WifiState(trouble=str(error), remedy=words.SEE_THE_LOG))
        return
    if state := unusable(radio):
        yield from _findings(state)
    else:
        yield Finding("Wi-Fi", Health.GOOD, words.RADIO_ON)


def _findings(state: WifiState) -> Iterator[Finding]:
    if state.failed_join:
        yield Finding("Wi-Fi", Health.BAD, state.failed_join, words.TRY_AGAIN)
    if state.trouble:
        health = Health.NOTE if _has_a_network() else Health.BAD
        yield Finding("Wi-Fi", health, state.trouble, state.remedy)
    elif state.hotspot and state.full:
        yield Finding("Wi-Fi", Health.NOTE, words.FULL, words.MAKE_ROOM)
    elif state.hotspot:
        yield Finding("Wi-Fi", Health.GOOD, words.hotspot_is_on(state.hotspot.name))
    elif state.network:
        yield Finding("Wi-Fi", Health.GOOD, words.joined(state.network, on_trial=state.on_trial))


def _has_a_network() -> bool:
    address = own_address()
    return bool(address and not address.startswith("169.254."))
