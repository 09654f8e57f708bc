"""Says whose arm is over a pad, and follows a hand that hangs off it, as a raised one seems to."""

import math
from dataclasses import replace

import numpy as np

from spoof_vision.arrays import Point
from spoof_vision.counting.squares import Sweep
from spoof_vision.pads.design import CROP_PX, CROP_PX_PER_MM
from spoof_vision.reading import Reading

ON_THE_PAD: Point = (0.0, 0.0)
_OFF_CENTRE_MM = 38.0
_FURTHEST_MM = 70.0  # how far a hand 60 mm up seems to move, at the corner of a wide lens's view
_IN_THE_PALM_PX = 45.0 * CROP_PX_PER_MM
_OWN_ARM = math.radians(60)  # the furthest that a player's fingers point from straight ahead
_LEAST_HEADING = 0.4  # a shorter one says nothing
_NEAR_CELLS = 7  # of each side, beside the near markers
_WRIST_CELLS = 7


def has_a_heading(sweep: Sweep) -> bool:
    return math.hypot(*sweep.heading) >= _LEAST_HEADING


def comes_from_aside(sweep: Sweep) -> bool:
    """By the way that its fingers point, or by where it crosses the edge of the pad."""
    across, down = sweep.heading
    if has_a_heading(sweep) and abs(math.atan2(across, -down)) > _OWN_ARM:
        return True
    sides = sweep.cover[:, [0, -1]]
    near = sweep.cover[-1].sum() + sides[-_NEAR_CELLS:].sum()
    return bool(near < _WRIST_CELLS < sides[:-_NEAR_CELLS].sum(0).max())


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
    palm = followed.palm or (math.inf, math.inf)
    loose = [coin for coin in followed.rings if math.dist(coin.at, palm) >= _IN_THE_PALM_PX]
    places = [coin.at + shift for coin in loose] + [coin.at - shift for coin in unmoved.rings]
    outside = any(at.min() < 0 or at.max() > CROP_PX for at in places)
    return replace(followed, sure=False) if outside else followed
