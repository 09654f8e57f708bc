"""Follows a hand that hangs off its pad, as a raised one seems to from the camera."""

from dataclasses import replace

import numpy as np

from spoof_vision.arrays import Point
from spoof_vision.pads.design import CROP_PX, CROP_PX_PER_MM
from spoof_vision.reading import Coin, Reading

ON_THE_PAD: Point = (0.0, 0.0)
_OFF_CENTRE_MM = 38.0
_FURTHEST_MM = 70.0  # how far a hand 60 mm up seems to move, at the corner of a wide lens's view
_IN_THE_PALM_MM = 45.0


def shift_to_hand(reading: Reading) -> Point:
    """How far to move the crop, in millimetres, so that the palm is whole."""
    if reading.palm is None:
        return ON_THE_PAD
    off = np.subtract(reading.palm, CROP_PX / 2) / CROP_PX_PER_MM
    if np.abs(off).max() < _OFF_CENTRE_MM:
        return ON_THE_PAD
    x, y = np.clip(off, -_FURTHEST_MM, _FURTHEST_MM)
    return float(x), float(y)


def reconcile(followed: Reading, shift_mm: Point, unmoved: Reading) -> Reading:
    """A moved crop takes in some bare table, and leaves out some of the pad.

    A coin off the pad is the player's only if it lies in the palm. One that is not might be a
    spare, or might be on a finger, so the player is asked, as for a coin left behind on the pad.
    """
    shift = np.multiply(shift_mm, CROP_PX_PER_MM)

    def inside(coin: Coin, moved_by: object) -> bool:
        at = np.add((coin.x, coin.y), np.array(moved_by))
        return bool(at.min() >= 0 and at.max() <= CROP_PX)

    def held(coin: Coin) -> bool:
        palm = followed.palm or (np.inf, np.inf)
        return bool(np.hypot(coin.x - palm[0], coin.y - palm[1]) < _IN_THE_PALM_MM * CROP_PX_PER_MM)

    stray = any(not inside(coin, shift) and not held(coin) for coin in followed.rings)
    left_behind = any(not inside(coin, -shift) for coin in unmoved.rings)
    return replace(followed, sure=False) if stray or left_behind else followed
