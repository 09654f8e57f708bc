"""A close look at one disc, for programs that judge a pad disc by disc."""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture
from spoof_vision.heap import Heap, HeapReader
from spoof_vision.reading import Coin

SIDE_PX = 64
_RADII_ACROSS = 3.7  # room for a big coin that shows from under a small one
_LEAST_SPREAD = 6.0  # grey levels; a flat patch must not have its noise stretched into a coin


class Kind(IntEnum):
    """What a disc may be."""

    NOTHING = 0  # a shadow, a knuckle, a peanut, or the gap between two coins
    COIN = 1
    STACK = 2  # a coin with another buried under it
    LOOKALIKE = 3  # a cap, a button or a token


@dataclass(frozen=True)
class CloseUp:
    """The doubts about one disc."""

    lookalike: float  # the chance that the disc is a cap, a button or a token,
    stack: float  # and that, if it is a coin, it has another under it


def cut_out(crop: Picture, disc: Coin) -> Floats:
    """The disc at one size and one contrast, RGB first."""
    scale = SIDE_PX / (_RADII_ACROSS * disc.radius)
    matrix = np.column_stack([scale * np.eye(2), SIDE_PX / 2 - scale * np.array((disc.x, disc.y))])
    near = cv2.warpAffine(crop, matrix, (SIDE_PX, SIDE_PX), borderMode=cv2.BORDER_REPLICATE)
    planes = np.array(cv2.split(near)[::-1], np.float32)
    return np.asarray((planes - planes.mean()) / (planes.std() + _LEAST_SPREAD))


class Magnifier:
    """Reads a disc as a heap of its own."""

    def __init__(self, reader: HeapReader | None = None) -> None:
        self._reader = reader or HeapReader()
        self.looks = 0

    def look(self, crop: Picture, disc: Coin) -> CloseUp:
        self.looks += 1
        scores = self._reader.look(crop, Heap((disc,))).scores
        _, one, two, three, lookalike = np.exp(np.clip(scores, -30, 0)).tolist()
        coins = one + two + three
        return CloseUp(lookalike / (coins + lookalike), (two + three) / coins)
