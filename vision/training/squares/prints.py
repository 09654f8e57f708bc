"""Pads as they come off people's printers."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from spoof_vision.arrays import Picture
from spoof_vision.pads.design import PAD_MM, artwork
from spoof_vision.reading import SHARED_PAD
from training.collage.degrade import tint

PRINT_PX_PER_MM = 2
_FIRST_WORDS = {147: "ONE COIN TO A SQUARE", 158: "OR OPEN YOUR HAND HERE"}  # by height on the pad


def printed(dice: Generator, seat: int = 0, plain_share: float = 0.12) -> Picture:
    """Any seat's unless told, of any edition, in colour or grey, and rich or faded."""
    seat = seat or int(dice.integers(SHARED_PAD)) + 1
    edition = dice.random()
    art = (
        _reworded(seat)
        if edition < 0.4
        else artwork(seat, PRINT_PX_PER_MM, plain=edition > 1 - plain_share)
    )
    saturation = 0 if dice.random() < 0.2 else dice.uniform(0.6, 1.2)
    inked = tint(art, dice.uniform(0.7, 0.98), saturation, dice.uniform(0, 25))
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(dice.normal(0, 0.2))
    return cv2.LUT(inked, curve.astype(np.uint8))


@cache
def _reworded(seat: int) -> Picture:
    """With the words that pads on people's tables already have."""
    art, scale = artwork(seat, PRINT_PX_PER_MM).copy(), PRINT_PX_PER_MM
    art[138 * scale :, 32 * scale : -32 * scale] = art[len(art) // 2, 0]
    sheet, font = Image.fromarray(art), ImageFont.load_default(7 * scale)
    for y_mm, words in _FIRST_WORDS.items():
        ImageDraw.Draw(sheet).text((PAD_MM * scale / 2, y_mm * scale), words, "white", font, "mm")
    return np.asarray(sheet)
