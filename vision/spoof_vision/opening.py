"""Remembers a hand as it opened. A coin that ends up hidden has often shown on the way."""

from collections import deque
from dataclasses import replace
from functools import partial

from spoof_vision.arrays import Picture
from spoof_vision.judge import Evidence
from spoof_vision.network import Hand, Network
from spoof_vision.reading import MOST_THAT_COUNT, Reading, State
from spoof_vision.tally import Tally

_KEPT = 6  # crops, or 0.4 s of an opening hand
_FRESH_S = 4.0  # as long as a hand may be open before the last call
_READ_AGAIN = (-2, -3, -5)  # the last of all is the hand at rest
_MORE_SHOWED = 0.55  # the chance, in any one of them, past which the player is asked
_OPEN_ENOUGH = 0.8  # fingertips that are still over a heap are mistaken for more coins


class Opening:
    """The latest crops of one pad in which something moved. They are read only if need be."""

    def __init__(self) -> None:
        self._crops: deque[tuple[float, Picture]] = deque(maxlen=_KEPT)

    def keep(self, now: float, crop: Picture) -> None:
        self._crops.append((now, crop))

    def checked(self, network: Network, now: float, reading: Reading) -> Reading:
        """The steady reading that ends the movement: no longer sure if more coins showed."""
        crops = [crop for at, crop in self._crops if now - at <= _FRESH_S]
        self._crops.clear()
        if not reading.sure or reading.state is not State.COINS or reading.coins >= MOST_THAT_COUNT:
            return reading
        for crop in (crops[back] for back in _READ_AGAIN if -back <= len(crops)):
            glanced = Evidence.of([network.glance(crop)])
            if glanced.chances[Hand.NONE] + glanced.chances[Hand.OPEN] < _OPEN_ENOUGH:
                continue
            totals = Tally.of(glanced, partial(network.heaps.look, crop), views=1).totals()
            if totals[reading.coins + 1 :].sum() >= _MORE_SHOWED:
                return replace(reading, sure=False)
        return reading
