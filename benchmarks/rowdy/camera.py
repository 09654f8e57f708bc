"""A camera that reports as the real watcher does. It is often unsure, but never sure and wrong.

Between reveals it sends a late, unsteady sighting of each change. In a reveal it reads every pad
afresh, with a glimpse and then a steady sighting, and again after each change.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from random import Random

from benchmarks.rowdy.bench import Activity, Bench
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport
from spoof_table.values.records import Record
from spoof_vision.reading import Reading, Sighting, State

BARE, FIST = Reading(State.BARE), Reading(State.FIST)
SLEEVE = Reading(State.FIST, sure=False)
_GLIMPSE_S = _STEADY_S = 0.1
_UNSURE_GLIMPSES = 0.05


@dataclass
class _Pad:
    reading: Reading = BARE
    changes: int = 0
    showing_since: float | None = None  # as far as the table has been told
    reported: Callable[[Sighting], None] | None = None


class Camera:
    """What is on each pad, and the sightings of it."""

    def __init__(self, bench: Bench, dice: Random, pads: Iterable[int] = ()) -> None:
        """By default there is a pad at each seat."""
        self._bench, self._dice = bench, dice
        self._pads = {seat: _Pad() for seat in pads or bench.referee.seats}
        self._keen, self._working = False, True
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
            self._bench.start(self._read(seat))

    def showing_since(self, seat: int) -> float | None:
        """When the table first heard of coins or a palm, since it last heard of a bare pad."""
        return self._pads[seat].showing_since

    def coins(self, coins: int, *, unsure: bool = False, in_hand: bool = False) -> Reading:
        guess = max(0, coins + self._dice.choice((-1, 0, 0, 1))) if unsure else coins
        palm = (128.0, 128.0) if in_hand or not guess else None
        return Reading(State.COINS if guess else State.PALM, guess, not unsure, palm=palm)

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
        was_keen, self._keen = self._keen, bool(self._bench.referee.hands_due)
        if self._keen and not was_keen:
            self._read_all()

    def _read_all(self) -> None:
        for seat in self._pads:
            self._bench.start(self._read(seat))

    def _read(self, seat: int) -> Activity:
        pad = self._pads[seat]
        pad.changes = change = pad.changes + 1
        reading, keen = pad.reading, self._keen
        yield _GLIMPSE_S if keen else 0.25 if reading == BARE else self._dice.uniform(0.25, 1.5)
        if pad.changes != change:
            return
        doubtful = reading.shows_a_hand and self._dice.random() < _UNSURE_GLIMPSES
        self._send(Sighting(seat, replace(reading, sure=False) if doubtful else reading, False))
        if keen:
            yield _STEADY_S
            if pad.changes == change and self._keen:
                self._send(Sighting(seat, reading))

    def _send(self, sighting: Sighting) -> None:
        if self._working:
            pad = self._pads[sighting.seat]
            if sighting.reading == BARE:
                pad.showing_since = None
            elif sighting.reading.shows_a_hand and pad.showing_since is None:
                pad.showing_since = self._bench.now
            if pad.reported:
                pad.reported(sighting)
            self._bench.post(sighting)
