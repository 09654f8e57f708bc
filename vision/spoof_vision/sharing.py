"""Decides between the shared pad and a pad each, from the pads that lie on the table."""

import math

from spoof_vision.finder import PadFinder
from spoof_vision.reading import SHARED_PAD

GONE_S = 20.0  # longer than an arm or a tray hides all four of its markers
_FEWEST_MARKERS = 2  # one can be a chance pattern


def shows_the_shared_pad(finder: PadFinder) -> bool:
    """In the last search."""
    return SHARED_PAD in finder.places and finder.in_sight.get(SHARED_PAD, 0) >= _FEWEST_MARKERS


class Sharing:
    """On from when the shared pad is seen, until it has gone and seats' pads lie there instead."""

    def __init__(self) -> None:
        self.on = False
        self._seen_at = -math.inf

    def changes(self, finder: PadFinder, now: float) -> bool:
        """Takes in a search, and says whether that has turned it on or off."""
        was_on = self.on
        if SHARED_PAD in finder.in_sight:
            self.on |= shows_the_shared_pad(finder)
            self._seen_at = now
        elif max(finder.in_sight.values(), default=0) >= _FEWEST_MARKERS:
            self.on &= now - self._seen_at < GONE_S
        return self.on != was_on
