"""Tells a pad with squares from a plain one, on which coins lie only where they fell."""

from itertools import product

import numpy as np

from spoof_vision.arrays import Picture
from spoof_vision.pads.design import COIN_PLACE_MM, COIN_PLACES_MM, CROP_PX_PER_MM

_LEAST_CONTRAST = 0.07  # beside the baize; a faded print has 0.17, and noise up to 0.05
_ALONG_MM = np.linspace(1, 8, 8)
_ACROSS_PX = np.arange(-5, 6)[:, None]  # a pad is found only to within a pixel or two
# Points along the arm of each bracket that runs across the pad.
_X_MM, _Y_MM = np.array(
    [
        (x + right * (COIN_PLACE_MM / 2 - along), y + down * (COIN_PLACE_MM - 1) / 2)
        for (x, y), right, down, along in product(COIN_PLACES_MM, (-1, 1), (-1, 1), _ALONG_MM)
    ]
).T
_COLUMNS, _ROWS = (np.floor(mm * CROP_PX_PER_MM).astype(int) for mm in (_X_MM, _Y_MM))


def has_squares(crop: Picture) -> bool:
    """Whether there is a pale line where most of the brackets should be."""
    strips = crop[_ROWS + _ACROSS_PX, _COLUMNS].sum(2, dtype=np.float32) + 1
    lines = np.median(strips / (strips[0] + strips[-1]) * 2, axis=1)
    return bool(lines.max() > 1 + _LEAST_CONTRAST)
