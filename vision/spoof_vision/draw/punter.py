"""One player's arm and coins, at any moment between reaching in and lying open."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Point
from spoof_vision.draw.coins import COIN_PX, STERLING, draw_coin
from spoof_vision.draw.hands import HAND_PX_PER_MM, SKIN_TONES, Pose, draw_hand
from spoof_vision.draw.overhead import Thing
from spoof_vision.draw.sprite import Sprite, turned
from spoof_vision.pads.design import COIN_PLACES_MM, PAD_MM
from spoof_vision.reading import Coin

_CURLS = (1.0, 0.62, 0.35, 0.08)  # from a fist to a flat hand
_HEAPED_MM = (8.0, 15.0)  # from one coin's centre to the next
_ASKEW_MM = 3.5
_APART = 1.05  # of the distance at which two coins touch
AWAY_MM = 330.0


@dataclass(frozen=True)
class Grip:
    """How a hand is held this round, and what is in it."""

    coins: tuple[Thing, ...]  # placed from the middle of the palm
    at: Point
    turn: float
    above_mm: float


class Punter:
    """A drawn player."""

    def __init__(self, dice: Generator, seat: int, tone: int) -> None:
        self.seat, self.tone = seat, tone % len(SKIN_TONES)
        self._seed = int(dice.integers(1 << 32))

    @cached_property
    def _hands(self) -> list[Sprite]:
        # The same seed gives the same build and sleeve at every curl.
        skin = SKIN_TONES[self.tone]
        return [draw_hand(np.random.default_rng(self._seed), Pose(curl), skin) for curl in _CURLS]

    def showing(self, dice: Generator, coins: int) -> Grip:
        """With no two coins touching."""
        kinds = list(STERLING.values())
        while True:
            chosen = [kinds[n] for n in dice.integers(len(kinds), size=coins)]
            places = dice.uniform(-24, 24, (coins, 2))
            discs = [*map(Coin, *places.T, (kind.across_mm / 2 for kind in chosen))]
            if all(one.gap(other) >= _APART for one, other in combinations(discs, 2)):
                break
        held = []
        for kind, disc in zip(chosen, discs, strict=True):
            face, turn = draw_coin(dice, kind), dice.uniform(0, 7)
            held.append(Thing(face, self.seat, disc.at, kind.across_mm / COIN_PX, turn))
        x, y = dice.normal((0, 8), 7)
        return Grip(tuple(held), (x, y), dice.normal(0, 0.2), 20.0)

    def heaped(self, dice: Generator, coins: int) -> Grip:
        """As they come out of a fist, each lying partly on the one before."""
        showing, at, heading = self.showing(dice, coins), dice.normal(0, 3, 2), dice.uniform(0, 7)
        heap = []
        for coin in showing.coins:
            heap.append(replace(coin, at=tuple(at)))
            heading += dice.normal(0, 0.9)
            at = at + turned(heading) @ (dice.uniform(*_HEAPED_MM), 0)
        return replace(showing, coins=tuple(heap))

    def on_the_squares(self, dice: Generator, coins: tuple[Thing, ...]) -> list[Thing]:
        """Each in a square of its own, a little off its middle, and the furthest first."""
        squares = sorted(dice.permutation(len(COIN_PLACES_MM))[: len(coins)])
        places = (np.subtract(COIN_PLACES_MM[square], PAD_MM / 2) for square in squares)
        return [
            replace(coin, at=tuple(place + dice.uniform(-_ASKEW_MM, _ASKEW_MM, 2)))
            for coin, place in zip(coins, places, strict=True)
        ]

    def things(self, showing: Grip, reach: float, opened: float) -> Iterator[Thing]:
        """`reach` and `opened` each run from 0 to 1."""
        if reach <= 0:
            return
        at = np.add(showing.at, (0, AWAY_MM * (1 - reach)))
        step = round(opened * (len(_CURLS) - 1))
        hand, above = self._hands[step], showing.above_mm
        yield Thing(
            hand, self.seat, tuple(at), 1 / HAND_PX_PER_MM, showing.turn, above, 4 + above / 8
        )
        for coin in showing.coins:
            # The fingers uncover the heel of the hand first.
            if step > 1 or (step == 1 and coin.at[1] > 0):
                yield replace(coin, at=tuple(at + turned(showing.turn) @ coin.at), above_mm=above)
