"""Two small networks that read a pad itself: one sweeps all of it, and one checks a disc.

They know what a pad looks like, which is why they can be so small. They know nothing of hands
but that they cover it, and which way they point.
"""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture, Point
from spoof_vision.counting.maps import log_chances, summits, unpacked
from spoof_vision.pads.design import CROP_PX, USUAL_RADIUS_PX
from spoof_vision.reading import Coin

SQUARES_FOLDER = Path(__file__).parent
SWEEP_PX = CROP_PX // 2
SWEEP_CELLS = 32
SWEEP_CELL_PX = CROP_PX / SWEEP_CELLS
DISC_PX = 56  # a £2 coin is 43 px across
FAINTEST = 0.15  # a lower peak is not worth a close look
_LEAST_SPREAD = 6.0  # grey levels; a flat patch must not have its noise stretched into a coin
_APART_PX = 12.0  # peaks any nearer are one disc


class Map(IntEnum):
    """What a sweep gives for each cell of the pad."""

    DISC = 0  # peaks at the centre of each
    COVER = 1  # anything else that is not the pad
    GLARE = 2
    RADIUS = 3  # of a disc, as the logarithm of its ratio to the usual one


class Holds(IntEnum):
    """What a close look finds where a sweep saw a disc."""

    NOTHING = 0
    ONE = 1
    MORE = 2


@dataclass(frozen=True)
class Sweep:
    """One look at a whole pad."""

    pad: float  # the chance that the picture is of a pad, squared up and the right way round
    discs: dict[Coin, float]  # with how strongly each shows, strongest first
    cover: Floats
    glare: Floats
    heading: Point  # of an open hand's fingers, across and down; shorter when it is in doubt


def for_a_sweep(small: Picture) -> Floats:
    """The pad at `SWEEP_PX`, with its colour and its brightness taken out."""
    mean = cv2.mean(small)
    return _levelled(small, np.array(mean[:3]), (sum(mean) + 12) / 6)


def for_a_close_look(window: Picture) -> Floats:
    mean, spread = cv2.meanStdDev(window)
    return _levelled(window, mean, spread.mean() + _LEAST_SPREAD)


def halved(crop: Picture) -> Picture:
    return cv2.resize(crop, (SWEEP_PX, SWEEP_PX), interpolation=cv2.INTER_AREA)


def window(crop: Picture, x: float, y: float, side: int = DISC_PX) -> Picture:
    """On whole pixels, since blending them would blur the very rims that give a stack away."""
    return cv2.getRectSubPix(crop, (side, side), (round(x) - 0.5, round(y) - 0.5))


class SquaresReader:
    """Runs the two networks."""

    def __init__(self, folder: Path = SQUARES_FOLDER) -> None:
        self._sweep, self._disc = (
            cv2.dnn.readNetFromONNX(str(folder / f"{name}.onnx")) for name in ("sweep", "disc")
        )

    def sweep(self, crop: Picture) -> Sweep:
        self._sweep.setInput(_planes(for_a_sweep(halved(crop))))
        (packed,), whole = self._sweep.forward(["maps", "whole"])
        maps = unpacked(packed)
        disc, cover, glare = _chance(maps[: Map.RADIUS])
        (pad,), (across, down) = _chance(whole.ravel()[:1]), whole.ravel()[1:]
        peaks = summits(disc, np.square(disc, dtype=float), SWEEP_CELL_PX, FAINTEST, _APART_PX)
        radii = np.exp(maps[Map.RADIUS])
        found = {
            Coin(*at, USUAL_RADIUS_PX * float(radii[cell])): float(disc[cell])
            for cell, at in peaks.items()
        }
        return Sweep(float(pad), found, cover, glare, (float(across), float(down)))

    def holds(self, crop: Picture, disc: Coin, view: int = 0) -> Floats:
        """The logarithm of the chance of each of `Holds`. Each view turns the disc another way."""
        turned = np.ascontiguousarray(np.rot90(window(crop, disc.x, disc.y), view))
        self._disc.setInput(_planes(for_a_close_look(turned)))
        return log_chances(self._disc.forward())


def _levelled(picture: Picture, mean: Floats, spread: float) -> Floats:
    matrix = np.column_stack([np.eye(3), -mean]) / spread
    return np.asarray(cv2.transform(picture.astype(np.float32), matrix))


def _planes(picture: Floats) -> Floats:
    return np.stack(cv2.split(picture))[None]


def _chance(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)
