"""Films reveals at a full, drawn table: eight players, and all that goes wrong under a camera."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Picture, Point
from spoof_vision.draw.overhead import FRAME_PX, Lens, Overhead, Thing, spots
from spoof_vision.draw.punter import Punter, Showing
from training import degrade

FRAMES_A_SECOND = 15
SEATS = 8
OPENING_FRAMES = 4
_REACHING_FRAMES = 3
_TREMOR_MM = 0.25


@dataclass(frozen=True)
class Part:
    """What one player does in a reveal."""

    punter: Punter
    showing: Showing
    opens_at: int  # frames after the last call
    tips_out: bool  # puts the coins on the pad and takes the hand away

    @property
    def coins(self) -> int:
        return len(self.showing.coins)

    @property
    def still_at(self) -> int:
        return self.opens_at + OPENING_FRAMES - 1 + _REACHING_FRAMES * self.tips_out

    def things(self, frame: int, tremor: Point) -> Iterator[Thing]:
        """Fists arrive in the frames before 0."""
        since = frame - self.opens_at + 1
        opened = float(np.clip(since / OPENING_FRAMES, 0, 1))
        reach = float(np.clip(1 + frame / _REACHING_FRAMES, 0, 1))
        held = replace(self.showing, at=tuple(np.add(self.showing.at, tremor)))
        if self.tips_out and since > OPENING_FRAMES:
            yield from (replace(c, at=(c.at[0] * 1.8, c.at[1] * 1.8)) for c in held.coins)
            held, reach = replace(held, coins=()), 1 - (since - OPENING_FRAMES) / _REACHING_FRAMES
        yield from self.punter.things(held, reach, opened)


class Film:
    def __init__(self, dice: Generator) -> None:
        self._dice, self.overhead = dice, Overhead(dice, SEATS)
        self._punters = self._new_school()
        self._light = self._next_light = np.ones(3)
        self._light_changes_at = 0
        self._grain = degrade.noisy(
            dice, np.full((FRAME_PX[1] + 64, FRAME_PX[0], 3), 128, np.uint8), 3
        )
        self.parts: dict[int, Part] = {}

    def deal(self) -> None:
        """Set up the next reveal, with its share of slid pads, knocks and changes of light."""
        dice = self._dice
        if dice.random() < 0.04:
            self._punters = self._new_school()
        if dice.random() < 0.3:
            seat = int(dice.integers(SEATS)) + 1
            home, (x, y, turn) = spots(SEATS)[seat], dice.uniform(-1, 1, 3)
            self.overhead.spots[seat] = replace(
                home, x=home.x + 30 * x, y=home.y + 15 * y, heading=home.heading + 0.2 * turn
            )
        if dice.random() < 0.05:
            x, y, z = dice.uniform(-0.06, 0.06, 3)
            self.overhead.lens = Lens(tilt=(x, y, z / 2))
        self._light = self._next_light
        if dice.random() < 0.3:
            self._next_light = dice.uniform(0.45, 1.1) * dice.uniform(0.75, 1.1, 3)
            self._light_changes_at = int(dice.integers(0, 10))
        self.parts = {punter.seat: self._part(punter) for punter in self._punters}

    def frame(self, number: int) -> Picture:
        dice = self._dice
        things = (
            thing
            for part in self.parts.values()
            for thing in part.things(number, tuple(dice.normal(0, _TREMOR_MM, 2)))
        )
        light = self._next_light if number >= self._light_changes_at else self._light
        lit = degrade.tint(self.overhead.frame(things), light)
        grain = self._grain[dice.integers(64) :][: FRAME_PX[1]]
        return cv2.addWeighted(lit, 1, grain, 1, -128)

    def _new_school(self) -> list[Punter]:
        return [
            Punter(self._dice, seat, int(self._dice.integers(6))) for seat in range(1, SEATS + 1)
        ]

    def _part(self, punter: Punter) -> Part:
        dice = self._dice
        coins = int(dice.integers(4))
        showing = punter.showing(dice, coins, gap=0.7 if dice.random() < 0.3 else 1.0)
        showing = replace(showing, above_mm=dice.uniform(15, 60), turn=dice.normal(0, 0.35))
        return Part(punter, showing, int(dice.integers(0, 3)), bool(coins) and dice.random() < 0.2)
