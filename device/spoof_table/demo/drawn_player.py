"""One of the demo's players, who shows as the pad asks, and now and then forgets."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from spoof_table.drivers.camera.sources import FRAMES_A_SECOND
from spoof_vision.arrays import Point
from spoof_vision.draw.overhead import Thing
from spoof_vision.draw.punter import AWAY_MM, Punter

HEAPS = 0.15  # the share of hands with coins that are opened in a heap
_REACH_S, _OPEN_S, _NOTICE_S = 0.3, 0.25, 0.7
_A_COIN_S = (0.35, 0.9)
_AWAY = (0.0, AWAY_MM)

Frames = Iterator[bool]  # for each, whether anything moved


@dataclass(frozen=True)
class Gesture:
    """What one seat's hand should be doing."""

    coins: int | None = None  # None for a closed fist
    asked: bool = False
    may_heap: bool = True


class DrawnPlayer:
    """An arm and its coins, which are moved a frame at a time."""

    def __init__(self, punter: Punter, dice: Generator) -> None:
        self._punter, self._dice = punter, dice
        self._hand = replace(punter.showing(dice, 0), at=_AWAY)
        self._opened = 0.0
        self._laid: list[Thing] = []
        self._aim: Gesture | None = None
        self._asked = False
        self._doing: Frames = iter(())

    @property
    def things(self) -> list[Thing]:
        in_view = self._hand.at != _AWAY
        return [*self._laid, *self._punter.things(self._hand, in_view, self._opened)]

    def move(self, pose: Gesture | None) -> bool:
        """With no pose, the arm and its coins leave the table. False if nothing moved."""
        self._asked = pose is not None and pose.asked
        if self._aim != (aim := pose and replace(pose, asked=False)):
            self._aim, self._doing = aim, self._take_up(aim)
        return next(self._doing, False)

    def _take_up(self, pose: Gesture | None) -> Frames:
        yield from self._open(0)
        if self._laid:
            yield from self._go((0, 0), _REACH_S)
            self._laid = []
        if not pose:
            yield from self._go(_AWAY, _REACH_S)
        elif pose.coins is None:
            yield from self._go(self._punter.showing(self._dice, 0).at, _REACH_S)
        else:
            yield from self._show(pose.coins, may_heap=pose.may_heap)

    def _show(self, coins: int, *, may_heap: bool) -> Frames:
        heap = self._punter.heaped(self._dice, coins)
        if not coins or (may_heap and self._dice.random() < HEAPS):
            self._hand = replace(heap, at=self._hand.at)
            yield from self._go(heap.at, _REACH_S)
            yield from self._open(1)
            if not coins:
                return
            while not self._asked:
                yield False
            yield from (False for _ in _shares(_NOTICE_S))
            yield from self._open(0)
        for coin in self._punter.on_the_squares(self._dice, heap.coins):
            yield from self._go(coin.at, self._dice.uniform(*_A_COIN_S))
            self._laid.append(coin)
        yield from self._go(_AWAY, _REACH_S)

    def _go(self, to: Point, seconds: float) -> Frames:
        start = self._hand.at
        for share in _shares(seconds):
            x, y = np.multiply(start, 1 - share) + np.multiply(to, share)
            self._hand = replace(self._hand, at=(x, y))
            yield True

    def _open(self, to: float) -> Frames:
        start = self._opened
        for share in _shares(_OPEN_S * abs(to - start)):
            self._opened = start * (1 - share) + to * share
            yield True


def _shares(seconds: float) -> list[float]:
    """Of a movement that takes so long, by each of its frames."""
    frames = math.ceil(seconds * FRAMES_A_SECOND)
    return [(frame + 1) / frames for frame in range(frames)]
