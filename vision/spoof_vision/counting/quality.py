"""Whether a crop is good enough to be sure about, whatever the networks make of it."""

from itertools import product

import cv2
import numpy as np

from spoof_vision.arrays import Picture
from spoof_vision.pads.design import COIN_PLACE_MM, COIN_PLACES_MM, CROP_PX_PER_MM

_DARKEST = 22  # of 255, for the brightest patch
_MOST_BLOWN_OUT = 0.97
_LEAST_DETAIL = 0.004
_MOST_GRAIN = 0.11
_WHITE = 250
_HIDDEN_COIN = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))  # a 5p, at a quarter size
_GRAIN = np.array([[1, -2, 1], [-2, 4, -2], [1, -2, 1]], np.float32) / 6  # blind to edges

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


def legible(crop: Picture) -> bool:
    """Not black, burnt out, featureless or all noise, and with no glare that could hide a coin."""
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)
    small = cv2.resize(grey, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    brightest = float(small.max())
    if too_dark(crop) or glare(small) > _MOST_BLOWN_OUT or _hot_spot(small):
        return False
    grain = cv2.mean(cv2.convertScaleAbs(cv2.filter2D(grey, cv2.CV_16S, _GRAIN)))[0]
    return float(small.std()) > _LEAST_DETAIL * brightest and grain < _MOST_GRAIN * brightest


def too_dark(crop: Picture) -> bool:
    return bool(cv2.resize(crop, (32, 32), interpolation=cv2.INTER_AREA).max() < _DARKEST)


def glare(grey: Picture) -> float:
    """The share that is burnt to white."""
    return float((grey >= _WHITE).mean())


def has_squares(crop: Picture) -> bool:
    """By a pale line where most brackets should be. On a plain pad, coins lie as they fell."""
    strips = crop[_ROWS + _ACROSS_PX, _COLUMNS].sum(2, dtype=np.float32) + 1
    lines = np.median(strips / (strips[0] + strips[-1]) * 2, axis=1)
    return bool(lines.max() > 1 + _LEAST_CONTRAST)


def _hot_spot(small: Picture) -> bool:
    """An island of pure white. White that reaches the edge is taken for a white table top."""
    white = np.pad(small >= _WHITE, 1, constant_values=True).astype(np.uint8)
    cv2.floodFill(white, None, (0, 0), (0,))
    return bool(cv2.erode(white, _HIDDEN_COIN).any())
