"""The driver of the number pads. All is done in `poll`, but for what can block."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from spoof_table.drivers.debounce import jam
from spoof_table.drivers.number_pads import keys
from spoof_table.drivers.number_pads.devices import Device, Search
from spoof_table.drivers.number_pads.seating import NumberPadSeating
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Press

SEARCH_EVERY_S = 0.5
ECHO_S = 0.25  # by when the window has heard a key that was read here


@dataclass(eq=False)
class _Pad:
    device: Device
    keys: keys.PadKeys


class NumberPads:
    """Reads every USB device with a number pad's keys, until it shows itself to be a keyboard."""

    def __init__(self, seating: NumberPadSeating, post: Callable[[Press], None]) -> None:
        self.faults: dict[int, Fault | None] = {}  # of each seat that has a pad
        self._seating, self._post = seating, post
        self._search, self._background = Search(), ThreadPoolExecutor(1, "number pads")
        self._searching: Future[list[Device]] | None = None
        self._search_at = 0.0
        self._pads: list[_Pad] = []  # a pad can be two devices on one port
        # Ports. A keyboard has typed a letter, and a sure pad a key that only number pads have.
        self._keyboards: set[str] = set()
        self._sure: set[str] = set()
        self._seen: set[str] = set()
        self._echo_until = 0.0

    def poll(self, now: float) -> None:
        self._look_for_pads(now)
        for pad in [*self._pads]:
            try:
                self._listen(pad, now)
            except OSError:
                self._pads.remove(pad)
                self._keyboards.discard(pad.device.port)
                self._sure.discard(pad.device.port)
                self._background.submit(pad.device.close)
        self._seating.ports = {pad.device.port for pad in self._pads} - self._keyboards
        # A pad that was left at home tonight has not been seen, and is not missing.
        seats = {port: self._seating.seat_of(port) for port in self._seen}
        self.faults = {seat: self._fault(port) for port, seat in seats.items() if seat}

    def light(self, seats: Collection[int]) -> None:
        """They have no lamp to spare."""

    def is_echoing(self, now: float) -> bool:
        """Whether a key that the window has just heard came from a pad, and so is dealt with."""
        return now < self._echo_until

    def close(self) -> None:
        self._background.shutdown()
        if self._searching and not self._searching.exception():
            for device in self._searching.result():
                device.close()
        while self._pads:
            self._pads.pop().device.close()
        self._seating.ports = ()

    def _look_for_pads(self, now: float) -> None:
        if not self._searching and now >= self._search_at:
            self._searching = self._background.submit(self._search)
        if not (self._searching and self._searching.done()):
            return
        search, self._searching = self._searching, None
        plugged_in_just_now, self._search_at = self._search_at > 0, now + SEARCH_EVERY_S
        with suppress(OSError):  # something went while it was being listed
            for device in search.result():
                self._adopt(device, now, ask=plugged_in_just_now)

    def _adopt(self, device: Device, now: float, *, ask: bool) -> None:
        try:
            self._pads.append(_Pad(device, keys.PadKeys(device.keys_down(), now)))
        except OSError:
            self._background.submit(device.close)
            return
        self._seen.add(device.port)
        if device.looks_like_a_pad:
            self._sure.add(device.port)
        if (ask or device.looks_like_a_pad) and not self._seating.seat_of(device.port):
            self._seating.ask(now)

    def _listen(self, pad: _Pad, now: float) -> None:
        port, changes = pad.device.port, pad.device.read()
        went_down = {name for name, down in changes if down}
        if went_down & keys.LETTERS:
            self._keyboards.add(port)
            self._seating.forget([port])
        if self._seating.seat_of(port) or went_down & keys.OF_A_PAD_ALONE.keys():
            self._sure.add(port)
        if port in self._sure and port not in self._keyboards:
            if went_down and not pad.device.taken:
                self._echo_until = now + ECHO_S
            for key in pad.keys.hear(changes, now):
                if press := self._seating.press(port, key, now):
                    self._post(press)
        if self._seating.seat_of(port):
            pad.device.take()
        else:
            pad.device.give_back()

    def _fault(self, port: str) -> Fault | None:
        if port not in self._seating.ports:
            return Fault(FaultKind.UNPLUGGED)
        return jam(key for pad in self._pads if pad.device.port == port for key in pad.keys.stuck)
