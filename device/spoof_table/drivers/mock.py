"""Keypads, a camera and a clock that do as they are told. Table scripts and tests drive them."""

from collections.abc import Callable

from spoof_table.values.inputs import Input, Key, Press
from spoof_vision.reading import Reading, Sighting, State

KEY_S = 0.3
_TICK_MS = 50
_QUIET_MS = 30_000  # longer than any question waits, so past it time may pass in one go


class FakeClock:
    """A clock that moves only when it is told to."""

    def __init__(self, tick: Callable[[float], object], busy: Callable[[], bool]) -> None:
        """`tick` is called as time passes; `busy` says whether it would have anything to do."""
        self._tick, self._busy = tick, busy
        self._ms = 0  # whole numbers, so that a long script does not drift

    def __call__(self) -> float:
        return self._ms / 1000

    def advance(self, seconds: float) -> None:
        until, quiet_ms = self._ms + round(seconds * 1000), 0
        while self._ms < until:
            quiet_ms = 0 if self._busy() else quiet_ms + _TICK_MS
            self._ms = until if quiet_ms > _QUIET_MS else min(until, self._ms + _TICK_MS)
            self._tick(self())

    def run_while(self, waiting: Callable[[], bool]) -> None:
        self.advance(_TICK_MS / 1000)
        while waiting():
            self.advance(_TICK_MS / 1000)


class MockKeypads:
    """Posts presses at a person's pace."""

    def __init__(self, post: Callable[[Input], None], clock: FakeClock) -> None:
        self._post, self._clock = post, clock

    def press(self, seat: int, *keys: Key) -> None:
        for key in keys:
            self._post(Press(seat, key))
            self._clock.advance(KEY_S)


class MockCamera:
    """Posts the sightings that it is given."""

    def __init__(self, post: Callable[[Input], None]) -> None:
        self._post = post

    def show(self, sighting: Sighting) -> None:
        self._post(sighting)

    def clear(self, seat: int) -> None:
        self.show(Sighting(seat, Reading(State.BARE)))
