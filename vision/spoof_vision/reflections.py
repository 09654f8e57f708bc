"""Finds a lamp's reflection on a pad, which need not be white to pass for a coin."""

import cv2
import numpy as np

from spoof_vision.arrays import Picture
from spoof_vision.pad import MARKER_MM, PAD_MM, QUIET_MM

_CORNER_MM = MARKER_MM + 2 * QUIET_MM
_PALER = 0.35  # of the way from the baize to the paper's white
_AS_WHITE = 0.93
_TINTED = 0.9  # red beside green; silver has as much, and copper and skin have more
_SKIN = 1.12
_SMOOTH = 0.015  # beside the paper's white; a coin's face has more relief
_SPOT_MM = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))


def has_a_reflection(crop: Picture) -> bool:
    """A smooth, pale patch, which is as bright as paper or has the baize showing through it."""
    pad = cv2.resize(crop, (PAD_MM, PAD_MM), interpolation=cv2.INTER_AREA).astype(np.float32)
    corners = np.vstack([np.rot90(pad, turn)[:_CORNER_MM, :_CORNER_MM] for turn in range(4)])
    white = np.percentile(corners, 90, axis=(0, 1)) + 1
    _, green, red = cv2.split((pad / white)[_CORNER_MM:-_CORNER_MM].astype(np.float32))
    baize = np.median(green)
    pale = (green > baize + _PALER * (1 - baize)) & (red < _TINTED * green)
    bright = (green > _AS_WHITE) & (red < _SKIN * green)
    relief = cv2.blur(np.abs(green - cv2.medianBlur(green, 5)), (5, 5))
    spot = ((pale | bright) & (relief < _SMOOTH)).astype(np.uint8)
    return bool(cv2.erode(spot, _SPOT_MM, borderValue=(0,)).any())
