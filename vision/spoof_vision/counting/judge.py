"""Finds what several glances at one pad have in common, and reads the pad from them alone.

That is enough between reveals. A hand that is to be counted goes on to `tally`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Point
from spoof_vision.counting.network import CELL_PX, Glance, HandShape
from spoof_vision.counting.summits import NEIGHBOURS, centre, summits
from spoof_vision.reading import MOST_THAT_COUNT, Coin, Reading, State

_STATES = {
    HandShape.NONE: State.BARE,
    HandShape.OPEN: State.PALM,
}  # anything else hides what it holds
_RADIUS_PX = (9.5, 36.0)  # a 5p on the pad to a £2 in a raised hand, with room to spare
_APART_PX = 9.0  # peaks any nearer are one coin
_COIN_MARGIN_PX = 9.0
_PALM_MARGIN_PX = 32.0
_FAINTEST = 0.1
_IN_A_HEAP = 0.4  # of the margin for a stack: a third coin hides best where two overlap


@dataclass(frozen=True)
class GlanceMargins:
    """How far a reading that is made from glances alone must be from any other."""

    coin: float = 0.5  # a peak this high is counted,
    clear: float = 0.675  # but is in doubt below this;
    faint: float = 0.425  # a lower one is in doubt above this,
    tucked: float = 0.25  # or above this, if it lies partly under a counted coin
    stack: float = 0.113  # the most chance that a coin has another under it
    hand: float = 0.85  # the least chance for bare, fist or palm


MARGINS = GlanceMargins()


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

    def counts(self, margins: GlanceMargins = MARGINS) -> bool:
        # A knuckle that peeps over the edge of the pad is much like half a coin.
        least = margins.coin if self.in_view else margins.clear
        return self.height >= least

    def might_count(self, margins: GlanceMargins, coins: Sequence[Coin]) -> bool:
        return self.height >= (margins.tucked if self._overlaps(coins) else margins.faint)

    def might_hide_one(self, margins: GlanceMargins, coins: Sequence[Coin]) -> bool:
        return self.stack >= margins.stack * (_IN_A_HEAP if self._overlaps(coins) else 1)

    def is_clear(self, margins: GlanceMargins) -> bool:
        """Beyond doubt a coin, whatever may lie under it."""
        return (
            self.whole_and_coin_sized
            and self.height >= margins.clear
            and self.lowest >= margins.coin
        )

    def _overlaps(self, coins: Sequence[Coin]) -> bool:
        x, y, radius = self.coin.x, self.coin.y, self.coin.radius
        others = (coin for coin in coins if coin != self.coin)
        return any(math.hypot(x - c.x, y - c.y) < radius + c.radius for c in others)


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
    def empty_state(self) -> State:
        """What the pad shows if it has no coins."""
        return _STATES.get(HandShape(int(self.chances.argmax())), State.FIST)

    def reading(self, margins: GlanceMargins = MARGINS) -> Reading:
        hand = HandShape(int(self.chances.argmax()))
        coins = tuple(peak.coin for peak in self.peaks if peak.counts(margins))
        candidates = [peak for peak in self.peaks if peak.might_count(margins, coins)]
        clear = [peak for peak in candidates if peak.is_clear(margins)]
        hiding = any(peak.might_hide_one(margins, coins) for peak in clear)
        nothing_else = clear == candidates and not hiding
        if len(clear) >= MOST_THAT_COUNT:
            sure = True
        elif coins:
            sure = (
                nothing_else and self.chances[HandShape.NONE] + self.chances[HandShape.OPEN] > 1 / 2
            )
        else:
            sure = (
                nothing_else and self.agreed and self.whole and self.chances[hand] >= margins.hand
            )
        state = State.COINS if coins else self.empty_state
        return Reading(state, len(coins), bool(sure and self.legible), coins, self.palm)


def judge(glances: Sequence[Glance]) -> Reading:
    return Evidence.of(glances).reading()


def peaks(glances: Sequence[Glance]) -> list[Peak]:
    """Everything that might be a coin, likeliest first."""
    maps = [(g.disc, g.radius_px, g.stack) for g in glances]
    disc, radius, stack = np.mean(maps, axis=0)
    lowest = np.min([cv2.dilate(glance.disc, NEIGHBOURS) for glance in glances], axis=0)
    found: list[Peak] = []
    for cell in summits(disc, _FAINTEST):
        x, y = centre(disc, *cell, CELL_PX)
        if all(np.hypot(x - p.coin.x, y - p.coin.y) > _APART_PX for p in found):
            coin = Coin(x, y, float(radius[cell]))
            inside = _from_edge((x, y), glances[0]) >= _COIN_MARGIN_PX
            chances = (float(layer[cell]) for layer in (disc, lowest, stack))
            found.append(Peak(coin, inside, *chances))
    return found


def _palm(glances: Sequence[Glance]) -> Point:
    palm = np.mean([glance.palm for glance in glances], axis=0)
    row, column = np.unravel_index(palm.argmax(), palm.shape)
    return centre(palm, int(row), int(column), CELL_PX)


def _from_edge(point: Point, glance: Glance) -> float:
    (x, y), (rows, columns) = point, glance.disc.shape
    return min(x, y, columns * CELL_PX - x, rows * CELL_PX - y)
