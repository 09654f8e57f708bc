"""Tells a change on a pad from a tremor or a change in the light, without the network."""

from itertools import product

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture, Point

CHANGED = 0.10  # more than a held hand's tremor, less than a coin on skin of its own colour
_SIDE = 64
SMALL_PX = 2 * _SIDE  # of the crop that a thumbnail is made from
_CORNER = 12  # cells, which hold a marker
_REACH = 8  # cells, from the middle of the largest coin to past its edge
_LIGHT_CELLS = (19, 19)  # light varies no faster than this across a pad; a 5p is seven cells
_TREMOR = np.ones((3, 3), np.uint8)
_HUSH = 0.2  # keeps the noise in dark patches from being blown up


def thumbnail(crop: Picture) -> Floats:
    """In logarithms, so that a change of light adds to it evenly."""
    small = cv2.resize(crop, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    exposure = np.array(cv2.mean(small)[:3], np.float32) + 1
    return np.asarray(np.log(small / exposure + np.float32(_HUSH)))


def differ(before: Floats, after: Floats) -> bool:
    return change(before, after) >= CHANGED


def same_markers(before: Floats, after: Floats) -> bool:
    """Whether two corners are as they were, so that the pad itself has not moved."""
    near, far = slice(_CORNER), slice(-_CORNER, None)
    corners = product((near, far), repeat=2)
    return sum(not differ(before[corner], after[corner]) for corner in corners) >= 2


def same_around(before: Picture, after: Picture, at: Point) -> bool:
    """Whether two crops are alike for a coin's width round this point."""
    column, row = (round(px * _SIDE / len(before)) for px in at)
    near = np.s_[max(row - _REACH, 0) : row + _REACH, max(column - _REACH, 0) : column + _REACH]
    return not differ(thumbnail(before)[near], thumbnail(after)[near])


def change(before: Floats, after: Floats) -> float:
    """The biggest patch of difference that neither the light nor a cell's tremor explains."""
    relit = cv2.add(before, cv2.blur(cv2.subtract(after, before), _LIGHT_CELLS))
    unexplained = np.maximum(_outside(relit, after), _outside(after, relit))
    return float(cv2.blur(np.maximum(unexplained, 0), (3, 3)).max())


def _outside(picture: Floats, other: Floats) -> Floats:
    """How far each cell lies outside the range of the other picture's cells around it."""
    above, below = picture - cv2.dilate(other, _TREMOR), cv2.erode(other, _TREMOR) - picture
    return np.asarray(np.maximum(above, below))
