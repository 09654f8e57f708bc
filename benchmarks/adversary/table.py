"""The real loop, referee and phones on a fake clock, with pads that coins can be put on."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor, Future
from dataclasses import replace
from enum import Enum
from pathlib import Path
from random import Random
from typing import Any

from spoof_table.app.loop import Loop
from spoof_table.app.page.phones import Phones
from spoof_table.cli.commentary import as_events
from spoof_table.referee.referee import Referee
from spoof_table.rules.house import House
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport, Key, PadReport, Press
from spoof_table.values.machine import Machine
from spoof_table.values.phones import InTouch, Phone, PhoneRequest, PhoneView
from spoof_table.values.records import Record
from spoof_table.values.view import View
from spoof_table.words import commentary
from spoof_table.words import screen as words
from spoof_vision.reading import SHARED_PAD, Reading, Sighting, State

HIS_PHONE = "his"
_BARE = Reading(State.BARE)
_REACTION_S = 0.5  # from being named to putting a hand on a shared pad


class Counting(Enum):
    """How the hands reach the table."""

    PADS = "a pad each"
    SHARED = "a shared pad"
    NONE = "no camera"


class _NoDisk(Executor):
    def submit(self, *_: Any, **__: Any) -> Future[Any]:
        return Future()


class Table:
    """Inputs take effect at once, and time passes only in `wait`."""

    def __init__(
        self, seats: int, house: House, counting: Counting, seed: int, *, keypads: bool
    ) -> None:
        self.referee = Referee(seats, house, Random(seed))
        self.counting, self.keypads, self.now = counting, keypads, 0.0
        self.listeners: list[Callable[[Record], None]] = []
        self.told: list[object] = []  # every event and line of commentary
        self.log: list[str] = []
        self.lying: dict[int, int] = {}  # by pad: the seat whose hand is on it
        self._in_touch: set[Phone] = set()
        self._read = ("", 0.0)  # the headline, and since when
        self._view: View | None = None
        self._on_phones: Mapping[Phone, PhoneView] | None = None
        self._loop = Loop(self.referee, [self._announce])
        self._phones = Phones(self._loop, Path(__file__).parent, _NoDisk(), lambda: None)
        self.referee.configure(
            seats_with_keys=self.referee.seats if keypads else (),
            machine=Machine(can_start_hotspot=True, can_shut_down=True),
        )
        if counting is Counting.NONE:
            self._loop.post(CameraReport(Fault(FaultKind.NO_CAMERA)))
        else:
            self._loop.post(PadReport(shared=counting is Counting.SHARED))
            for pad in {*map(self._pad_of, self.referee.seats)}:
                self._loop.post(Sighting(pad, _BARE))
        self.wait(0)

    @property
    def view(self) -> View:
        self._view = self._view or self._loop.view()
        return self._view

    @property
    def on_phones(self) -> Mapping[Phone, PhoneView]:
        self._on_phones = self._on_phones or self._phones.turn()
        return self._on_phones

    def wait(self, seconds: float) -> None:
        self.now += seconds
        self._loop.turn(self.now)
        self.referee.phones.free_those_who_have_gone()
        self._view = self._on_phones = None  # each is worked out only if somebody looks

    def press(self, seat: int, *keys: Key) -> None:
        self._note(f"seat {seat} presses", *keys)
        for key in keys:
            self._loop.post(Press(seat, key))
        self.wait(0)

    def unlock(self, phone: Phone) -> PhoneView:
        if phone not in self._in_touch:
            self._connect(self._in_touch | {phone})
        return self.on_phones[phone]

    def lock(self, phone: Phone) -> None:
        if phone in self._in_touch:
            self._connect(self._in_touch - {phone})

    def ask(self, phone: Phone, request: PhoneRequest, label: str = "") -> None:
        self.unlock(phone)
        self._note(f"phone {phone} taps", label or request)
        self._phones.hear((phone, request))
        self.wait(0)

    def may_show(self, seat: int) -> bool:
        """Whether it is this seat's turn, and there is room on its pad."""
        due = self.referee.evening.seated.get(seat) in self.referee.hands_due
        free = self.counting is not Counting.NONE and self._pad_of(seat) not in self.lying
        if due and free and self.counting is Counting.SHARED:
            return self._is_named(seat, for_s=_REACTION_S)
        return due and free

    def show(self, seat: int, coins: int, *, heaped: bool) -> None:
        self._note(f"seat {seat} shows {coins}", "in a heap" * heaped)
        self.lying[self._pad_of(seat)] = seat
        reading = Reading(State.COINS, coins, squared=not heaped) if coins else Reading(State.PALM)
        self._loop.post(Sighting(self._pad_of(seat), reading))
        self.wait(0)

    def clear_the_pads(self) -> None:
        """Of any hand that has had its turn."""
        if self.view.headline != self._read[0]:
            self._read = (self.view.headline, self.now)
        for pad, seat in [*self.lying.items()]:
            if not self.referee.hands_due or (pad == SHARED_PAD and not self._is_named(seat)):
                del self.lying[pad]
                self._loop.post(Sighting(pad, _BARE))
                self.wait(0)

    def all_that_he_can_see(self) -> object:
        """Tickets are left out, since they are drawn at random."""
        phone = self.on_phones.get(HIS_PHONE, PhoneView())
        buttons = [[replace(each, ticket="") for each in part.buttons] for part in phone.parts]
        parts = tuple(replace(part, buttons=()) for part in phone.parts)
        return self.view, replace(phone, parts=parts), buttons, self.told

    def _pad_of(self, seat: int) -> int:
        return SHARED_PAD if self.counting is Counting.SHARED else seat

    def _is_named(self, seat: int, for_s: float = 0) -> bool:
        headline, since = self._read
        named = self.view.headline == headline == words.show_next(self.view.seats[seat - 1].name)
        return named and self.now - since >= for_s

    def _connect(self, phones: set[Phone]) -> None:
        self._in_touch = phones
        self._phones.hear(InTouch(frozenset(phones)))
        self.wait(0)

    def _announce(self, record: Record) -> None:
        said = [line for each in record.happenings for line in commentary.say(each, record.evening)]
        self.told += [*as_events(record), *said]
        self._note("  >", *said)
        for listener in self.listeners:
            listener(record)

    def _note(self, *what: object) -> None:
        self.log.append(" ".join((f"{self.now:8.1f}", *map(str, what))))
