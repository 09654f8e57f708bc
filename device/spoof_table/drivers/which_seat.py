"""How a keypad or a number pad answers "which seat is this?". No I/O."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from spoof_table.values.inputs import DOUBLE_TAP_S, Button, Key, Press


@dataclass
class SeatAnswer:
    """One device's answer: OK alone for the seat that is offered, or a seat's number and OK."""

    patience_s: float = math.inf  # after which the digits were only a knock
    typed: int | None = None
    _at: float = -math.inf

    def hear(self, key: Key, now: float, settle: Callable[[int | None], None]) -> None:
        """At OK, `settle` is given the number, if there was one. Any other key wipes it."""
        typed = self.typed if now - self._at < self.patience_s else None
        self.typed, self._at = None, now
        if isinstance(key, int):
            self.typed = (typed or 0) % 100 * 10 + key
        elif key is Button.OK:
            settle(typed)

    def once_seated(self, seat: int, key: Key, now: float) -> Press | None:
        """A double tap on the OK that gave the answer is not for the game."""
        return None if key is Button.OK and now - self._at < DOUBLE_TAP_S else Press(seat, key)
