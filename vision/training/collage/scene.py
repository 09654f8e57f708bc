"""One crop to learn from, and what is in it."""

import math
from dataclasses import dataclass, field

import numpy as np

from spoof_vision.arrays import Floats, Picture, Point
from spoof_vision.counting.network import HandShape
from spoof_vision.pads.design import CROP_PX
from training.collage.occlusion import Circle, showing, tell_apart


@dataclass
class Example:
    """A picture, and the truth about it."""

    picture: Picture
    hand: HandShape = HandShape.NONE
    palm: Point | None = None  # unknown in photographs of coins held in a hand
    coins: list[Circle] = field(default_factory=list)  # those that a glance can tell apart
    stacks: list[Circle] = field(default_factory=list)  # those coins with another buried beneath
    clutter: list[Circle] = field(default_factory=list)
    held: list[tuple[Circle, float]] = field(default_factory=list)  # all, with how much shows
    sun: Floats = field(default_factory=lambda: np.zeros(2))  # the way that shadows fall
    hard_shadow: float = 0.0  # how dark a crescent a low lamp throws beside each coin

    def note_coin(self, x: float, y: float, radius: float) -> None:
        if _in_view((x, y, radius)):
            self.coins.append((x, y, radius))
            self.held.append(((x, y, radius), 1.0))

    def note_heap(self, heap: list[Circle], shown: list[float]) -> None:
        """More coins, which cover none of the others, and the share of each that shows."""
        coins, stacks = tell_apart(heap, shown)
        self.coins += filter(_in_view, coins)
        self.stacks += stacks
        self.held += [pair for pair in zip(heap, shown, strict=True) if _in_view(pair[0])]

    def note_pile(self, pile: list[Circle]) -> None:
        """All the coins that there are, lowest first."""
        self.coins, self.stacks, self.held = [], [], []
        self.note_heap(pile, showing(pile))


def _in_view(coin: Circle) -> bool:
    """A fifth of it or more."""
    x, y, radius = coin
    return min(x, y, CROP_PX - x, CROP_PX - y) > -radius / 2


def under(cover: Picture, coin: Circle) -> bool:
    x, y = np.clip(coin[:2], 0, CROP_PX - 1).astype(int)
    return bool(cover[y, x])


def nearer(circle: Circle, others: list[Circle], touching: float) -> bool:
    """Is any of the others nearer than that share of the distance at which they would touch?"""
    x, y, radius = circle
    return any(math.hypot(x - a, y - b) < touching * (radius + r) for a, b, r in others)
