"""What the pads' colour tells: how much of one is covered, and where one lies with no markers."""

from collections.abc import Collection

import cv2
import numpy as np

from spoof_vision.arrays import Picture
from spoof_vision.pads.design import CORNER_MM, PAD_MM
from spoof_vision.pads.finder import Place

_SIDE_PX = PAD_MM // 2
_CORNER_PX = CORNER_MM // 2
_IN_A_CORNER = np.minimum(np.arange(_SIDE_PX), np.arange(_SIDE_PX)[::-1]) < _CORNER_PX
_CORNERS = np.outer(_IN_A_CORNER, _IN_A_CORNER)
_MOST_RED = 0.8  # beside the paper's: the baize has half as much, and skin has more

_SEARCHED_PX = 1000
_BAIZE_HSV = ((78, 80, 35), (100, 210, 220))
_PAPER = 225
_ROUND_A_PAD_MM = 25
_LEAST_OF_A_PAD = 0.15
_LEAST_PATCH = 4e-4  # of the picture
_LEAST_TABLE_PX = 900  # a smaller picture is a snapshot of coins, whatever colours are in it
_LEAST_PATCHES = 2
_LEAST_IN_PATCHES = 0.7  # of all that has the colour


def baize_showing(frame: Picture, place: Place) -> float:
    """The share of this pad that has its own colour. It is none for a pad printed in grey."""
    blue, green, red = cv2.split(place.crop(frame, side=_SIDE_PX).astype(np.float32) + 1)
    redness = 2 * red / (blue + green)
    paper = _CORNERS & (green >= np.percentile(green[_CORNERS], 97))
    return float((redness[~_CORNERS] < _MOST_RED * np.median(redness[paper])).mean())


def unclaimed_baize(frame: Picture, places: Collection[Place]) -> bool:
    """Whether there seems to be a pad besides these."""
    if not places and max(frame.shape) < _LEAST_TABLE_PX:
        return False
    scale = min(1.0, _SEARCHED_PX / max(frame.shape))
    small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_NEAREST)
    small = cv2.blur(small, (3, 3))
    # Warm light turns the baize green. The brightest thing is often, but not always, white paper.
    white = np.percentile(small[::2, ::2], 99.9, axis=(0, 1)) + 1
    balanced = cv2.transform(small, np.diag(_PAPER / white))
    return any(_has_a_pad(picture, places, scale) for picture in (small, balanced))


def _has_a_pad(picture: Picture, places: Collection[Place], scale: float) -> bool:
    baize = cv2.inRange(cv2.cvtColor(picture, cv2.COLOR_BGR2HSV), *map(np.array, _BAIZE_HSV))
    for place in places:
        around = place.around(_ROUND_A_PAD_MM)
        cv2.fillConvexPoly(baize, np.round(around * scale).astype(np.int32), (0,))
    corner, size, area = np.split(cv2.connectedComponentsWithStats(baize)[2][1:], (2, 4), axis=1)
    # A sleeve, a table cloth or a floor of that colour runs out of the picture.
    inside = ((corner > 0) & (corner + size < baize.shape[::-1])).all(axis=1)
    patches = area[inside & (area.ravel() >= _LEAST_PATCH * baize.size)]
    if places:
        pad_px = min(place.px_per_mm for place in places) * PAD_MM * scale
        return bool(patches.max(initial=0) > _LEAST_OF_A_PAD * pad_px**2)
    return bool(len(patches) >= _LEAST_PATCHES and patches.sum() > _LEAST_IN_PATCHES * area.sum())
