"""Finds what several glances at one pad have in common, and reads the pad from them alone.

That is enough between reveals. A hand that is to be counted goes on to `tally`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Point
from spoof_vision.counting.maps import NEIGHBOURS, centre, summits
from spoof_vision.counting.network import CELL_PX, Glance, HandShape
from spoof_vision.reading import MOST_THAT_COUNT, Coin, Reading, State

# Any other shape of hand hides what it holds.
_STATES = {HandShape.NONE: State.BARE, HandShape.OPEN: State.PALM}
_RADIUS_PX = (9.5, 36.0)  # a 5p on the pad to a £2 in a raised hand, with room to spare
_APART_PX = 9.0  # peaks any nearer are one coin
_COIN_MARGIN_PX = 9.0
_PALM_MARGIN_PX = 32.0
_FAINTEST = 0.1

# How far a reading that is made from glances alone must be from any other.
_COIN = 0.5  # a peak this high is counted,
CLEAR = 0.675  # but is in doubt below this;
FAINT = 0.425  # a lower one is in doubt above this,
TUCKED = 0.25  # or above this, if it lies partly under a counted coin
STACK = 0.113  # the most chance that a coin has another under it,
_IN_A_HEAP = 0.4  # or this share of that: a third coin hides best where two overlap
_HAND = 0.85  # the least chance for bare, fist or palm


@dataclass(frozen=True)
class Peak:
    """A disc that might be a coin."""

    coin: Coin
    in_view: bool
    height: float
    lowest: float  # in any one glance
    stack: float

    @property
    def whole_and_coin_sized(self) -> bool:
        return self.in_view and _RADIUS_PX[0] <= self.coin.radius <= _RADIUS_PX[1]

    @property
    def counts(self) -> bool:
        # A knuckle that peeps over the edge of the pad is much like half a coin.
        return self.height >= (_COIN if self.in_view else CLEAR)

    @property
    def is_clear(self) -> bool:
        """Beyond doubt a coin, whatever may lie under it."""
        return self.whole_and_coin_sized and self.height >= CLEAR and self.lowest >= _COIN

    def leaves_a_doubt(self, counted: Sequence[Coin]) -> bool:
        """Whether it may or may not be a coin, or may hide another."""
        heaped = any(self.coin.gap(coin) < 1 for coin in counted if coin != self.coin)
        if self.is_clear:
            return self.stack >= STACK * (_IN_A_HEAP if heaped else 1)
        return self.height >= (TUCKED if heaped else FAINT)


@dataclass(frozen=True)
class Evidence:
    """What several glances have in common."""

    peaks: list[Peak]
    chances: Floats
    palm: Point | None
    agreed: bool  # on the hand, in every glance
    whole: bool  # no hand, or one that is all in view
    legible: bool

    @classmethod
    def of(cls, glances: Sequence[Glance]) -> "Evidence":
        chances = np.mean([glance.hand for glance in glances], axis=0)
        hand = chances.argmax()
        palm = None if hand == HandShape.NONE else _palm(glances)
        in_view = palm is None or _from_edge(palm, glances[0]) >= _PALM_MARGIN_PX
        return cls(
            peaks(glances),
            chances,
            palm,
            agreed=all(glance.hand.argmax() == hand for glance in glances),
            whole=hand != HandShape.PARTIAL and in_view,
            legible=all(glance.legible for glance in glances),
        )

    @property
    def hand(self) -> HandShape:
        return HandShape(int(self.chances.argmax()))

    def reading(self, coins: tuple[Coin, ...], *, sure: bool, least_for_a_hand: float) -> Reading:
        """`sure` is of the coins alone. With fewer than three, the hand must be plain too."""
        if not coins:
            sure = sure and self.agreed and self.whole and self.chances.max() >= least_for_a_hand
        elif len(coins) < MOST_THAT_COUNT:
            sure = sure and self.chances[HandShape.NONE] + self.chances[HandShape.OPEN] > 1 / 2
        state = State.COINS if coins else _STATES.get(self.hand, State.FIST)
        return Reading(state, len(coins), bool(sure and self.legible), coins, self.palm)


def judge(glances: Sequence[Glance]) -> Reading:
    seen = Evidence.of(glances)
    coins = tuple(peak.coin for peak in seen.peaks if peak.counts)
    three = sum(peak.is_clear for peak in seen.peaks) >= MOST_THAT_COUNT
    doubtful = any(peak.leaves_a_doubt(coins) for peak in seen.peaks)
    return seen.reading(coins, sure=three or not doubtful, least_for_a_hand=_HAND)


def peaks(glances: Sequence[Glance]) -> list[Peak]:
    """Everything that might be a coin, likeliest first."""
    maps = [(g.disc, g.radius_px, g.stack) for g in glances]
    disc, radius, stack = np.mean(maps, axis=0)
    lowest = np.min([cv2.dilate(glance.disc, NEIGHBOURS) for glance in glances], axis=0)
    return [
        Peak(
            Coin(*at, float(radius[cell])),
            _from_edge(at, glances[0]) >= _COIN_MARGIN_PX,
            *(float(layer[cell]) for layer in (disc, lowest, stack)),
        )
        for cell, at in summits(disc, disc, CELL_PX, _FAINTEST, _APART_PX).items()
    ]


def _palm(glances: Sequence[Glance]) -> Point:
    palm = np.mean([glance.palm for glance in glances], axis=0)
    row, column = np.unravel_index(palm.argmax(), palm.shape)
    return centre(palm, int(row), int(column), CELL_PX)


def _from_edge(point: Point, glance: Glance) -> float:
    (x, y), (rows, columns) = point, glance.disc.shape
    return min(x, y, columns * CELL_PX - x, rows * CELL_PX - y)
