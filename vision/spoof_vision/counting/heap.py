"""The second network, which counts one heap of coins at the crop's full resolution."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture
from spoof_vision.counting.maps import log_chances, unpacked
from spoof_vision.reading import MOST_THAT_COUNT, Coin

HEAP_WEIGHTS = Path(__file__).with_name("heap.onnx")
HEAP_PX = 80
HEAP_CELLS = 20  # along each side of the network's maps
CENTRE_CELLS = 1.3  # how widely each coin's centre is smeared in its map
_LEAST_RADII, _SPARE_RADII = 4.4, 1.6  # room for coins that only peep out from under the discs
_TOUCHING, _NEAR = 1.05, 4.0
_BLANKED = 1.12  # of a neighbour's radius
_LEAST_SPREAD = 6.0  # grey levels; a flat patch must not have its noise stretched into a coin
# The square's turns and mirrorings. The first three are the least alike.
_QUARTER, _MIRROR = np.array([[0, -1], [1, 0]]), np.diag([1, -1])
_TURNS = [
    np.linalg.matrix_power(_QUARTER, quarters) @ np.linalg.matrix_power(_MIRROR, mirrored)
    for quarters, mirrored in ((0, 0), (1, 1), (2, 0), (3, 1), (0, 1), (1, 0), (2, 1), (3, 0))
]


class Contents(IntEnum):
    """How many coins a heap turns out to hold."""

    NOTHING = 0  # a shadow, a knuckle or a peanut
    ONE = 1
    TWO = 2
    THREE = 3  # or more


@dataclass(frozen=True)
class Heap:
    """Discs that touch or overlap, or one alone."""

    discs: tuple[Coin, ...]
    neighbours: tuple[Coin, ...] = ()  # of other heaps, which must not be counted twice

    def window(self, turn: Floats) -> Floats:
        """The affine map from the crop to the network's picture."""
        circles = np.array([(disc.x, disc.y, disc.radius) for disc in self.discs])
        centres, radii = circles[:, :2] @ turn.T, circles[:, 2:]
        low, high = (centres - radii).min(0), (centres + radii).max(0)
        side = max(_LEAST_RADII * radii.max(), (high - low).max() + _SPARE_RADII * radii.max())
        scale = HEAP_PX / side
        return np.column_stack([scale * turn, HEAP_PX / 2 - scale * (low + high) / 2])

    def cut_out(self, crop: Picture, window: Floats) -> Floats:
        """As the network takes it: at one contrast, RGB first, with the neighbours blanked."""
        near = cv2.warpAffine(crop, window, (HEAP_PX, HEAP_PX), borderMode=cv2.BORDER_REPLICATE)
        kept, scale = np.ones((HEAP_PX, HEAP_PX), np.uint8), math.hypot(*window[0, :2])
        for discs, size, value in ((self.neighbours, _BLANKED, 0), (self.discs, 1, 1)):
            for disc in discs if self.neighbours else ():
                centre = np.round(window @ (*disc.at, 1)).astype(int).tolist()
                cv2.circle(kept, centre, round(disc.radius * scale * size), (value,), cv2.FILLED)
        planes = np.array(cv2.split(near)[::-1], np.float32)
        return np.asarray((planes - planes.mean()) / (planes.std() + _LEAST_SPREAD) * kept)


def heaps_of(discs: Sequence[Coin], touching: float = _TOUCHING) -> list[Heap]:
    """In the order of their first discs. Each has three at most, which is all that counts."""
    left, groups = list(discs), []
    while left:
        group = [left.pop(0)]
        while len(group) < MOST_THAT_COUNT and (
            disc := next((it for it in left if min(map(it.gap, group)) < touching), None)
        ):
            group.append(disc)
            left.remove(disc)
        groups.append(group)
    near = ([d for d in discs if d not in it and min(map(d.gap, it)) < _NEAR] for it in groups)
    return [Heap(tuple(group), tuple(others)) for group, others in zip(groups, near, strict=True)]


@dataclass(frozen=True)
class HeapLook:
    """What one pass made of a heap."""

    scores: Floats  # the logarithm of the chance of each of `Contents`
    centres: Floats  # a map with a bump for each coin, even one that is mostly hidden
    window: Floats

    def rings(self, coins: int, radius: float) -> tuple[Coin, ...]:
        """Where that many coins most likely lie, in the crop."""
        left, to_crop, found = self.centres.copy(), cv2.invertAffineTransform(self.window), []
        for _ in range(coins):
            row, column = np.unravel_index(left.argmax(), left.shape)
            at = (np.array([column, row]) + 0.5) * HEAP_PX / HEAP_CELLS
            left -= bump(at)
            x, y = to_crop @ (*at, 1)
            found.append(Coin(float(x), float(y), radius))
        return tuple(found)


def bump(at: Floats) -> Floats:
    """One coin's part of the map of centres."""
    cells = np.arange(HEAP_CELLS) + 0.5 - at[:, None] * HEAP_CELLS / HEAP_PX
    across, down = np.exp(-np.minimum((cells / CENTRE_CELLS) ** 2 / 2, 20))
    return np.outer(down, across).astype(np.float32)


class HeapReader:
    """Runs the network."""

    def __init__(self, weights: Path = HEAP_WEIGHTS) -> None:
        self._net = cv2.dnn.readNetFromONNX(str(weights))

    def look(self, crop: Picture, heap: Heap, view: int = 0) -> HeapLook:
        """Each view turns the heap another way, so that its mistakes differ."""
        window = heap.window(_TURNS[view % len(_TURNS)])
        self._net.setInput(heap.cut_out(crop, window)[None])
        scores, (maps,) = self._net.forward(["contents", "maps"])
        # Weights that were tuned with an earlier release have a last answer for a cap or a button.
        scores, token = np.split(log_chances(scores), [len(Contents)])
        scores[Contents.ONE] = np.logaddexp.reduce([scores[Contents.ONE], *token])
        return HeapLook(scores, unpacked(maps[:4])[0], window)
