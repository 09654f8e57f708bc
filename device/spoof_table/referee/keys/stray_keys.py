"""What one seat has just pressed, which tells a stray key from one that is meant."""

import math
from dataclasses import dataclass

from spoof_table.referee.keys.entry import Entry
from spoof_table.values.inputs import Button, Key

DOUBLE_TAP_S = 0.5
MASHING_S = 2.5  # an OK this soon after an idle one is no answer to anything
BACK_AGAIN_S = 2.0  # a Back this soon after another only means "undo"
KEYED_AGAIN_S = 3.0


@dataclass
class RecentKeys:
    """The times of a seat's last OK and Back, and the last number that it gave."""

    idle_ok_at: float = -math.inf  # of the last OK that agreed to nothing
    _ok_at: float = -math.inf  # if that was the last key
    _back_at: float = -math.inf
    _given: tuple[Entry, float, bool] | None = None  # what, when, and whether as a call

    def double_tap(self, key: Key, now: float) -> bool:
        last, self._ok_at = self._ok_at, now if key is Button.OK else -math.inf
        return key is Button.OK and now - last < DOUBLE_TAP_S

    def mashing(self, now: float) -> bool:
        return now - self.idle_ok_at < MASHING_S

    def back_again(self, now: float) -> bool:
        last, self._back_at = self._back_at, now
        return now - last < BACK_AGAIN_S

    def give(self, entry: Entry, now: float, *, as_call: bool) -> None:
        self._given, self.idle_ok_at = (entry, now, as_call), now  # an OK on top is no answer

    def counted(self, coins: int, now: float) -> None:
        """The total has come while this seat was asked for its hand, and may be keying it."""
        if not self._given or self._given[2]:
            self._given = (Entry(coins, now, now), now - 1, False)

    def take_back(self) -> None:
        self._given = None

    def keyed_again(self, entry: Entry, *, only_a_call: bool = False) -> bool:
        """Whether this is the last number over again."""
        if not self._given:
            return False
        given, at, was_call = self._given
        return (
            (was_call or not only_a_call)
            and entry.began - at <= KEYED_AGAIN_S
            and entry.repeats(given)
        )
