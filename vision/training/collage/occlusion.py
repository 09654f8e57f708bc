"""How much of each coin shows when some lie on others."""

from collections.abc import Sequence

import numpy as np

from spoof_vision.arrays import Floats
from spoof_vision.draw.sprite import grid

Circle = tuple[float, float, float]

LEAST_SHOWING = 1 / 7  # a thinner crescent is no wider than a coin's own edge
_BURIED = 0.3
_STACKED_PX = 14  # the map cannot hold two peaks any nearer
_DISC = np.dstack(grid(21))[np.hypot(*grid(21)) <= 1]


def showing(pile: Sequence[Circle]) -> list[float]:
    """The share of each coin, lowest first, that those above it leave in view."""
    circles = np.array(pile)
    return [_uncovered(coin, circles[above:]) for above, coin in enumerate(circles, 1)]


def tell_apart(pile: Sequence[Circle], shown: Sequence[float]) -> tuple[list[Circle], list[Circle]]:
    """The coins that can be told apart, and those of them that have another buried beneath."""
    coins: list[Circle] = []
    stacks = []
    for share, coin in sorted(zip(shown, pile, strict=True), reverse=True):
        gaps = {other: np.hypot(other[0] - coin[0], other[1] - coin[1]) for other in coins}
        nearest = min(gaps.values(), default=np.inf)
        if share >= _BURIED and nearest >= _STACKED_PX:
            coins.append(coin)
        elif nearest < 2 * coin[2]:
            stacks.append(min(gaps, key=gaps.__getitem__))
    return coins, stacks


def _uncovered(coin: Floats, above: Floats) -> float:
    points = coin[:2] + _DISC * coin[2]
    distances = np.linalg.norm(points[:, None] - above[:, :2], axis=2)
    return float((distances > above[:, 2]).all(1).mean())
