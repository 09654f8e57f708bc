"""What one seat has just pressed, which tells a stray key from one that is meant."""

import math
from dataclasses import dataclass

from spoof_table.referee.keys.entry import Entry
from spoof_table.values.inputs import DOUBLE_TAP_S, Button, Key

BACK_AGAIN_S = 2.0  # a Back this soon after another only means "undo"
KEYED_AGAIN_S = 3.0


@dataclass
class RecentKeys:
    """The times of a seat's last OK and Back, and its last call and hand."""

    _ok_at: float = -math.inf  # if that was the last key
    _back_at: float = -math.inf
    _call: Entry | None = None  # each is timed from its last key
    _hand: Entry | None = None

    def double_tap(self, key: Key, now: float) -> bool:
        last, self._ok_at = self._ok_at, now if key is Button.OK else -math.inf
        return key is Button.OK and now - last < DOUBLE_TAP_S

    def back_again(self, now: float) -> bool:
        last, self._back_at = self._back_at, now
        return now - last < BACK_AGAIN_S

    def called(self, entry: Entry | None) -> None:
        """None if it has been taken back."""
        self._call = entry

    def held(self, entry: Entry) -> None:
        self._hand = entry

    def repeats_the_call(self, entry: Entry) -> bool:
        return _repeats(entry, self._call)

    def repeats_the_hand(self, entry: Entry) -> bool:
        return _repeats(entry, self._hand)


def _repeats(entry: Entry, last: Entry | None) -> bool:
    return last is not None and entry.began - last.at <= KEYED_AGAIN_S and entry.repeats(last)
