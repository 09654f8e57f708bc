"""The seat pad: its measurements and its artwork."""

from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from spoof_vision.arrays import Floats, Picture, Point
from spoof_vision.reading import SHARED_PAD

PAD_MM = 170
MARKER_MM = 24
QUIET_MM = 4  # the white margin that a marker needs round it
CORNER_MM = MARKER_MM + 2 * QUIET_MM
CROP_PX = 256
CROP_PX_PER_MM = CROP_PX / PAD_MM
USUAL_RADIUS_PX = 20.0  # of a coin in a crop
MARKERS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_100)  # begins with DICT_4X4_50

# Mid-toned and far from skin, copper and silver, so that all three stand out on it.
_BAIZE_RGB = (52, 124, 128)
_UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
OUTLINE_MM = _UNIT_SQUARE * PAD_MM

# The middles of the three squares that invite a coin each. A square is wider than any coin, and
# only its corners are drawn, in a thin tint of the baize that no metal has.
COIN_PLACES_MM = ((85, 55), (52, 107), (118, 107))
COIN_PLACE_MM = 38
_BRACKET_MM = 9
_BRACKET_WIDTH_MM = 1
_BRACKET_RGB = (132, 196, 198)
_PLAIN_WORDS = (("OPEN YOUR HAND HERE", 156, 7),)  # with their height on the pad, and size
_INVITING_WORDS = (("ONE COIN TO A SQUARE", 147, 7), ("NO COINS? SHOW YOUR PALM", 158, 7))


def marker_corners_mm(marker: int) -> Floats:
    """Where a marker lies on its pad. Each seat has four, clockwise from the top left."""
    origin = QUIET_MM + _UNIT_SQUARE[marker % 4] * (PAD_MM - 2 * QUIET_MM - MARKER_MM)
    return np.asarray(origin + _UNIT_SQUARE * MARKER_MM, np.float32)


@cache
def artwork(seat: int, px_per_mm: int, plain: bool = False) -> Picture:
    """The pad as printed, with its player at the bottom. Nothing on it is round.

    A plain pad has no places for coins. Tables still use those, so the counter learns both.
    """
    side = PAD_MM * px_per_mm
    sheet = Image.new("RGB", (side, side), _BAIZE_RGB)
    pen = ImageDraw.Draw(sheet)
    for middle in () if plain else COIN_PLACES_MM:
        _mark_place(pen, middle, px_per_mm)
    title = "SHARED PAD" if seat == SHARED_PAD else f"SEAT {seat}"
    lines = ((title, 16, 13), *(_PLAIN_WORDS if plain else _INVITING_WORDS))
    for words, y_mm, size_mm in lines:
        font = ImageFont.load_default(size_mm * px_per_mm)
        pen.text((side / 2, y_mm * px_per_mm), words, "white", font, anchor="mm")
    pad = cv2.cvtColor(np.asarray(sheet), cv2.COLOR_RGB2BGR)
    size, quiet = MARKER_MM * px_per_mm, QUIET_MM * px_per_mm
    for marker in range(4 * (seat - 1), 4 * seat):
        x, y = (marker_corners_mm(marker)[0] * px_per_mm).astype(int)
        pad[y - quiet : y + size + quiet, x - quiet : x + size + quiet] = 255
        pad[y : y + size, x : x + size] = MARKERS.generateImageMarker(marker, size)[..., None]
    pad.flags.writeable = False
    return pad


def _mark_place(pen: ImageDraw.ImageDraw, middle_mm: Point, px_per_mm: int) -> None:
    for outwards in 2 * _UNIT_SQUARE - 1:
        corner = middle_mm + outwards * COIN_PLACE_MM / 2
        for arm in ((_BRACKET_MM, _BRACKET_WIDTH_MM), (_BRACKET_WIDTH_MM, _BRACKET_MM)):
            near, far = np.sort([corner, corner - outwards * arm], axis=0) * px_per_mm
            pen.rectangle((*near, *(far - 1)), _BRACKET_RGB)
