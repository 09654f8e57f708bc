"""A second network's look at one disc, nearer than a glance at the whole pad can get."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture
from spoof_vision.reading import Coin

_WEIGHTS = Path(__file__).with_name("close-up.onnx")
SIDE_PX = 64
_RADII_ACROSS = 3.7  # room for a big coin that shows from under a small one
_LEAST_SPREAD = 6.0  # grey levels; a flat patch must not have its noise stretched into a coin


class Kind(IntEnum):
    NOTHING = 0  # a shadow, a knuckle, a peanut, or the gap between two coins
    COIN = 1
    STACK = 2  # a coin with another buried under it
    LOOKALIKE = 3  # a cap, a button or a token


@dataclass(frozen=True)
class CloseUp:
    lookalike: float  # the chance that the disc is a cap, a button or a token,
    stack: float  # and that, if it is a coin, it has another under it


def cut_out(crop: Picture, disc: Coin) -> Floats:
    """The disc as the network takes it: at one size and one contrast, RGB first."""
    scale = SIDE_PX / (_RADII_ACROSS * disc.radius)
    matrix = np.column_stack([scale * np.eye(2), SIDE_PX / 2 - scale * np.array((disc.x, disc.y))])
    near = cv2.warpAffine(crop, matrix, (SIDE_PX, SIDE_PX), borderMode=cv2.BORDER_REPLICATE)
    planes = np.array(cv2.split(near)[::-1], np.float32)
    return np.asarray((planes - planes.mean()) / (planes.std() + _LEAST_SPREAD))


class Magnifier:
    def __init__(self) -> None:
        self._net = cv2.dnn.readNetFromONNX(str(_WEIGHTS))
        self.looks = 0

    def look(self, crop: Picture, disc: Coin) -> CloseUp:
        self.looks += 1
        self._net.setInput(cut_out(crop, disc)[None])
        scores = self._net.forward().ravel()
        # Whether there is a disc at all is left to the glances, which see what is around it.
        _, coin, stack, lookalike = np.exp(np.clip(scores - scores.max(), -30, 0)).tolist()
        return CloseUp(lookalike / (coin + stack + lookalike), stack / (coin + stack))
