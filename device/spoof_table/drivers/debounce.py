"""Turns one button's bouncing edges into presses, and knows when it is jammed."""

from collections.abc import Iterable, Iterator

from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Key

HOLD_S = 0.7
STUCK_S = 5.0
MOST_NAMED = 3  # stuck keys


class Switch:
    """One debounced button, which gives `tap`, or `hold` if it is held."""

    def __init__(
        self, tap: Key, hold: Key | None, debounce_s: float, *, down: bool, now: float
    ) -> None:
        """A button with no meaning when held taps as it goes down; the others, as they come up."""
        self.tap, self._hold, self._debounce_s = tap, hold, debounce_s
        self._level, self._level_since = down, now
        self._down_since = now if down else None
        self._spent = down  # one that is down at power-on was never pressed
        self.stuck = False

    def edge(self, *, down: bool, now: float) -> Iterator[Key]:
        yield from self.poll(now)
        if down != self._level:
            self._level, self._level_since = down, now

    def poll(self, now: float) -> Iterator[Key]:
        if now - self._level_since < self._debounce_s:
            return
        if not self._level:
            if self._down_since is not None and not self._spent:
                yield self.tap
            self._down_since, self._spent, self.stuck = None, False, False
            return
        if self._down_since is None:
            self._down_since = self._level_since
        held_s = now - self._down_since
        if not self._spent and (self._hold is None or held_s >= HOLD_S):
            self._spent = True
            yield self._hold or self.tap
        self.stuck |= held_s >= STUCK_S


def jam(stuck: Iterable[Key]) -> Fault | None:
    """The fault of a seat at which these keys are stuck down."""
    names = [str(key).upper() for key in stuck]
    keys = f"{len(names)} keys" if len(names) > MOST_NAMED else " and ".join(names)
    return Fault(FaultKind.KEYS_STUCK, keys) if names else None
