"""Whether a crop is good enough to be sure about, whatever the network makes of it."""

import cv2
import numpy as np

from spoof_vision.arrays import Picture

_DARKEST = 22  # of 255, for the brightest patch
_MOST_BLOWN_OUT = 0.97
_LEAST_DETAIL = 0.004
_MOST_GRAIN = 0.11
_WHITE = 250
_HIDDEN_COIN = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))  # a 5p, at a quarter size
_GRAIN = np.array([[1, -2, 1], [-2, 4, -2], [1, -2, 1]], np.float32) / 6  # blind to edges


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


def _hot_spot(small: Picture) -> bool:
    """An island of pure white. White that reaches the edge is taken for a white table top."""
    white = np.pad(small >= _WHITE, 1, constant_values=True).astype(np.uint8)
    cv2.floodFill(white, None, (0, 0), (0,))
    return bool(cv2.erode(white, _HIDDEN_COIN).any())
