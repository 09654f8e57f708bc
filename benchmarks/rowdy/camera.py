"""A camera that reports as the real watcher does. Only a heap can hide a coin from it.

It says at once when a pad moves. Between reveals it then sends a late, unsteady sighting. In a
reveal it sends a steady one, and the same again when that has rested.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from random import Random

from benchmarks.rowdy.bench import Activity, Bench
from benchmarks.rowdy.truth import REST_S
from spoof_table.referee.parts import parts_of
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport
from spoof_table.values.records import Record
from spoof_vision.reading import MOVING, Hindrance, Reading, Sighting, State

BARE, FIST = Reading(State.BARE), Reading(State.FIST)
SLEEVE = Reading(State.FIST, sure=False, hindrance=Hindrance.COVERED)
_DARK = Reading(State.BARE, sure=False, hindrance=Hindrance.DARK)
_STEADY_S = 0.2
_UNSURE_GLIMPSES = 0.05
_HIDDEN = 0.1  # of heaps that the camera is sure of
_HAND = (128.0, 128.0)


@dataclass
class _Pad:
    reading: Reading = BARE
    changes: int = 0
    still_since: float = 0.0
    showing_since: float | None = None  # as far as the table has been told
    reported: Callable[[Sighting], None] | None = None


class Camera:
    """What is on each pad, and the sightings of it."""

    def __init__(self, bench: Bench, dice: Random, pads: Iterable[int] = ()) -> None:
        """By default there is a pad at each seat."""
        self._bench, self._dice = bench, dice
        self._pads = {seat: _Pad() for seat in pads or bench.referee.seats}
        self._revealing, self._working, self._lit = False, True, True
        bench.listeners.append(self._follow)
        self._read_all()

    def put(
        self, seat: int, reading: Reading, reported: Callable[[Sighting], None] | None = None
    ) -> None:
        """`reported` is told of each sighting that the table gets of this."""
        pad = self._pads[seat]
        if reading != pad.reading or reading.shows_a_hand:
            self._bench.note(f"pad {seat}: {reading.state} {reading.coins} {reading.sure}")
            pad.reading, pad.reported = reading, reported
            pad.still_since = self._bench.now
            self._bench.start(self._read(seat, moved=True))

    def showing_since(self, seat: int) -> float | None:
        """When the table first heard of coins or a palm, since it last heard of a bare pad."""
        return self._pads[seat].showing_since

    def on_the_squares(self, coins: int, *, hand_beside: bool = False) -> Reading:
        if hand_beside and coins < 3:
            return Reading(State.COINS, coins, False, palm=_HAND, hindrance=Hindrance.COVERED)
        return Reading(State.COINS, coins, squared=coins <= 3)

    def heap(self, coins: int, *, unsure: bool = False, in_hand: bool = False) -> Reading:
        """With no coins, an open palm."""
        if unsure:
            seen = max(0, coins + self._dice.choice((-1, 0, 0, 1)))
        else:
            seen = coins - (coins > 1 and self._dice.random() < _HIDDEN)
        palm = _HAND if in_hand or not seen else None
        return Reading(State.COINS if seen else State.PALM, seen, not unsure, palm=palm)

    def lights_out(self, seconds: float) -> Activity:
        if self._lit:
            for self._lit, lasts_s in ((False, seconds), (True, 0)):
                self._bench.note(f"lights {'on' if self._lit else 'out'}")
                for pad in self._pads.values():
                    pad.still_since = self._bench.now
                self._read_all()
                yield lasts_s

    def stall(self, seconds: float) -> Activity:
        if self._working:
            self._working = False
            self._bench.post(CameraReport(Fault(FaultKind.CAMERA_STALLED)))
            yield seconds
            self._bench.post(CameraReport(None))
            self.start_again()

    def start_again(self) -> None:
        for pad in self._pads.values():
            pad.showing_since = 0.0
        self._working = True
        self._read_all()

    def _follow(self, _: Record) -> None:
        was, self._revealing = self._revealing, bool(self._bench.referee.hands_due)
        if self._revealing and not was:
            self._read_all()

    @property
    def _keen(self) -> bool:
        return bool(parts_of(self._bench.referee).watched)

    def _read_all(self) -> None:
        for seat in self._pads:
            self._bench.start(self._read(seat))

    def _read(self, seat: int, *, moved: bool = False) -> Activity:
        pad = self._pads[seat]
        pad.changes = change = pad.changes + 1
        reading, keen = pad.reading if self._lit else _DARK, self._keen
        if self._lit and (moved or reading is MOVING):
            self._send(Sighting(seat, MOVING, steady=False, rested=False))
        if reading is MOVING:
            return
        yield _STEADY_S if keen or reading == BARE else self._dice.uniform(0.25, 1.5)
        if pad.changes != change:
            return
        if not self._keen:
            if reading.shows_a_hand and self._dice.random() < _UNSURE_GLIMPSES:
                reading = replace(reading, sure=False, squared=False)
            self._send(Sighting(seat, reading, steady=False, rested=False))
            return
        self._send(Sighting(seat, reading, rested=False))
        yield max(0, pad.still_since + _STEADY_S + REST_S - self._bench.now)
        if pad.changes == change and self._keen:
            self._send(Sighting(seat, reading))

    def _send(self, sighting: Sighting) -> None:
        if self._working:
            self._bench.catch_up()  # so that nobody is told that the table has seen it too soon
            pad = self._pads[sighting.seat]
            if sighting.reading == BARE:
                pad.showing_since = None
            elif sighting.reading.shows_a_hand and pad.showing_since is None:
                pad.showing_since = self._bench.now
            if pad.reported and sighting.reading.shows_a_hand:
                pad.reported(sighting)
            self._bench.post(sighting)
