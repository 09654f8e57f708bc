"""Whose hand it is, by the side of the pad that its arm comes from."""

import math

from spoof_vision.squares import Sweep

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
