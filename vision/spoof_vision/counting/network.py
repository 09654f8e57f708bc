"""One pass of the trained network over a picture."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture
from spoof_vision.counting.heap import HEAP_WEIGHTS, HeapReader
from spoof_vision.counting.maps import log_chances
from spoof_vision.counting.quality import legible
from spoof_vision.counting.squares import SquaresReader
from spoof_vision.pads.design import CROP_PX, USUAL_RADIUS_PX

WEIGHTS = Path(__file__).with_name("counter.onnx")
INPUT_PX = 160
CELLS = INPUT_PX // 4
CELL_PX = CROP_PX / CELLS
_MOST_GAIN = 6.0
_MEAN, _SPREAD = 0.45, 0.225  # as the pretrained layers expect
# Swap the axes? Then the step down and the step across. The first three are the least alike.
_VIEWS = (
    *((False, 1, 1), (True, -1, 1), (False, -1, -1), (True, 1, -1)),
    *((False, 1, -1), (True, 1, 1), (False, -1, 1), (True, -1, -1)),
)
VIEWS = len(_VIEWS)


class HandShape(IntEnum):
    """What the network can say of a hand."""

    NONE = 0
    CLOSED = 1  # a fist, or a hand palm down
    OPEN = 2
    PARTIAL = 3  # a sleeve, an arm, or a hand half out of view


@dataclass(frozen=True)
class Glance:
    """What one pass saw. The maps have a cell for every `CELL_PX` of the crop."""

    disc: Floats
    palm: Floats
    stack: Floats
    radius_px: Floats
    hand: Floats  # the chance of each `HandShape`
    legible: bool


def prepare(crop: Picture) -> Floats:
    """A crop as the network takes it: smaller, RGB first, and brightened if the pub is dark."""
    size = [round(side * INPUT_PX / CROP_PX) for side in crop.shape[1::-1]]
    small = cv2.resize(crop, size)
    brightest = float(cv2.blur(small[::2, ::2], (3, 3)).max())
    gain = min(_MOST_GAIN, 235 / max(brightest, 1))
    levels = (np.arange(256, dtype=np.float32) * np.float32(gain / 255) - _MEAN) / _SPREAD
    return np.stack([cv2.LUT(plane, levels) for plane in cv2.split(small)[::-1]])


def heap_weights_beside(weights: Path) -> Path:
    """Where the heap network that was tuned with these weights is kept."""
    return weights.with_suffix(".heap.onnx")


class Network:
    """The network that sees a whole pad. It carries those for heaps and for the squares."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._net = cv2.dnn.readNetFromONNX(str(weights))
        tuned = heap_weights_beside(weights)
        self.heaps = HeapReader(tuned if tuned.is_file() else HEAP_WEIGHTS)
        self.squares = SquaresReader()
        self.passes = 0

    def glance(self, crop: Picture, view: int = 0) -> Glance:
        """Each of the `VIEWS` mirrors the crop another way, so that its mistakes differ."""
        self.passes += 1
        swap, down, across = _VIEWS[view % VIEWS]
        planes = prepare(crop)[:, ::down, ::across]
        self._net.setInput(np.ascontiguousarray(planes.swapaxes(1, 2) if swap else planes)[None])
        (maps,), hand = self._net.forward(["maps", "hand"])
        maps = np.ascontiguousarray((maps.swapaxes(1, 2) if swap else maps)[:, ::down, ::across])
        # Weights that were tuned with an earlier release have one more map, in the middle.
        disc, palm, *_, stack = 1 / (1 + np.exp(-np.clip(maps[:-1], -30, 30)))
        radius_px = USUAL_RADIUS_PX * np.exp(np.clip(maps[-1], -2, 2))
        return Glance(disc, palm, stack, radius_px, np.exp(log_chances(hand)), legible(crop))
