"""Turns one arcade button's bouncing edges into taps, holds and jams."""

from collections.abc import Iterator
from enum import Enum, auto

HOLD_S = 0.7
STUCK_S = 5.0


class Gesture(Enum):
    """What somebody did with a button."""

    TAP = auto()
    HOLD = auto()
    STUCK = auto()
    FREED = auto()


class Switch:
    """One debounced button."""

    def __init__(self, debounce_s: float, *, holdable: bool, down: bool, now: float) -> None:
        """A button with no meaning when held taps as it goes down; the others, as they come up."""
        self._debounce_s, self._holdable = debounce_s, holdable
        self._level, self._level_since = down, now
        self._down_since = now if down else None
        self._spent = down  # one that is down at power-on was never pressed
        self.stuck = False

    def edge(self, *, down: bool, now: float) -> Iterator[Gesture]:
        yield from self.poll(now)
        if down != self._level:
            self._level, self._level_since = down, now

    def poll(self, now: float) -> Iterator[Gesture]:
        if now - self._level_since < self._debounce_s:
            return
        if not self._level:
            if self._down_since is not None and not self._spent:
                yield Gesture.TAP
            if self.stuck:
                self.stuck = False
                yield Gesture.FREED
            self._down_since, self._spent = None, False
            return
        if self._down_since is None:
            self._down_since = self._level_since
        held_s = now - self._down_since
        if not self._spent and (not self._holdable or held_s >= HOLD_S):
            self._spent = True
            yield Gesture.HOLD if self._holdable else Gesture.TAP
        if not self.stuck and held_s >= STUCK_S:
            self.stuck = True
            yield Gesture.STUCK
