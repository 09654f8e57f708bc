"""What lies on or moves over a pad. Millimetres from its far left corner, as its player sees it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from spoof_vision.draw.sprite import Sprite, turned


class Where(NamedTuple):
    x: float
    y: float
    turn: float = 0.0
    above_mm: float = 0.0

    def moved(self, x: float, y: float) -> "Where":
        """By so much, in the thing's own directions."""
        across, down = turned(self.turn) @ (x, y)
        return self._replace(x=self.x + across, y=self.y + down)


@dataclass(eq=False)
class Thing:
    """A cut-out that stays where it is put, or glides."""

    sprite: Sprite
    mm_per_px: float
    where: Where  # it is, or is going
    thick_mm: float = 0.0  # which gives it a shadow
    alive: bool = False  # so that it trembles
    carries: list["Thing"] = field(default_factory=list)  # each placed from this thing's middle
    _glide: tuple[Where, float, float] | None = None  # from where, and between what times

    def glide(self, to: Where, now: float, seconds: float) -> float:
        """Sets off, and gives back `seconds` for an act to yield."""
        self._glide, self.where = (self.at(now), now, now + seconds), to
        return seconds

    def at(self, now: float) -> Where:
        if not self._glide or now >= self._glide[2]:
            return self.where
        start, began, ends = self._glide
        share = (1 - np.cos(np.pi * (now - began) / (ends - began))) / 2
        return Where(*(a + (b - a) * share for a, b in zip(start, self.where, strict=True)))

    def placed(self, now: float, tremor: tuple[float, float]) -> Iterator[tuple["Thing", Where]]:
        where = self.at(now)
        if self.alive:
            shake = 1 + where.above_mm / 30  # a hand in the air is less steady
            where = where.moved(shake * tremor[0], shake * tremor[1])
        yield self, where
        for held in self.carries:
            yield held, where.moved(held.where.x, held.where.y)
