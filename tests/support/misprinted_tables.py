"""Drawn tables whose pads were printed, cut or laid out wrongly, with known hands."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Picture
from spoof_vision.draw.overhead import FRAME_PX, Lens, Spot, Thing, spots
from spoof_vision.draw.punter import Punter
from spoof_vision.draw.sprite import mottle, turned
from spoof_vision.pads.design import MARKER_MM, OUTLINE_MM, PAD_MM, QUIET_MM, artwork
from spoof_vision.reading import State

TOPS = {"black": (22, 22, 24), "walnut": (24, 36, 58), "oak": (44, 76, 118), "white": (215,) * 3}
_PX_PER_MM = 2


@dataclass(frozen=True)
class Print:
    """How one pad was made."""

    seat: int
    scale: float = 1.0
    trimmed_mm: float = 0.0
    cornerless: bool = False  # cut round the baize, so that the markers are gone
    plain: bool = False


@dataclass(frozen=True)
class Shown:
    """What one player shows."""

    state: State
    coins: int = 0
    tipped: bool = False  # on to the pad, with the hand taken away


class Table:
    """An oblong table with a pad at each place. Places are numbered as their seats should be."""

    def __init__(
        self,
        dice: Generator,
        prints: Mapping[int, Print],
        top: str = "oak",
        lens: Lens | None = None,
    ) -> None:
        self.lens, self._dice, self._prints = lens or Lens(), dice, prints
        self.spots = {
            place: replace(spot, heading=spot.heading + dice.normal(0, 0.15))
            for place, spot in spots(max(prints)).items()
        }
        grain = 1 + 0.06 * mottle(dice, (324, 36), 2.5)[..., None]
        self.bare = cv2.resize((TOPS[top] * grain).clip(0, 255).astype(np.uint8), FRAME_PX)
        for place, made in prints.items():
            self._lay(self.spots[place], made)

    def frame(self, hands: Mapping[int, Shown]) -> Picture:
        frame = self.bare.copy()
        for place, shown in hands.items():
            for thing in self._things(place, shown):
                axes = np.vstack([(0, 0), turned(thing.turn, thing.mm_per_px).T]) + thing.at
                at, *ends = self.lens.project(self.spots[place].on_table(axes), thing.above_mm)
                shadow = (thing.shadow_px, thing.shadow_px)
                thing.sprite.paste(frame, tuple(at), (ends - at).T, shadow=shadow, darkness=0.45)
        return frame

    def _things(self, place: int, shown: Shown) -> list[Thing]:
        if shown.state is State.BARE:
            return []
        punter = Punter(self._dice, place, int(self._dice.integers(100)))
        showing = punter.showing(self._dice, shown.coins)
        if shown.tipped:
            return list(showing.coins)
        return list(punter.things(showing, 1, shown.state is not State.FIST))

    def _lay(self, spot: Spot, made: Print) -> None:
        art = cv2.convertScaleAbs(artwork(made.seat, _PX_PER_MM, made.plain), alpha=0.8, beta=20)
        paper = np.zeros(art.shape[:2], np.float32)
        cut, corner = round(made.trimmed_mm * _PX_PER_MM), (MARKER_MM + 2 * QUIET_MM) * _PX_PER_MM
        paper[cut : len(paper) - cut, cut : len(paper) - cut] = 1
        for turn in range(4 * made.cornerless):
            np.rot90(paper, turn)[:corner, :corner] = 0
        corners = self.lens.project(spot.on_table((OUTLINE_MM - PAD_MM / 2) * made.scale))
        left, top = np.maximum(corners.min(0) - 2, 0).astype(int)
        right, bottom = np.maximum(corners.max(0) + 2, 0).astype(int)
        patch = self.bare[top:bottom, left:right]
        to_patch = cv2.getPerspectiveTransform(
            OUTLINE_MM * _PX_PER_MM - 0.5, (corners - (left, top)).astype(np.float32)
        )
        ink, cover = (
            cv2.warpPerspective(cv2.GaussianBlur(layer, (0, 0), 0.5 / made.scale), to_patch, size)
            for layer in (art, paper)
            for size in [patch.shape[1::-1]]
        )
        patch[:] = cv2.blendLinear(ink, patch, cover, 1 - cover)


def any_hand(dice: Generator) -> Shown:
    coins = int(dice.integers(1, 4))
    hands = (
        *[Shown(State.COINS, coins)] * 3,
        *[Shown(State.COINS, coins, tipped=True)] * 2,
        *(Shown(state) for state in (State.PALM, State.FIST, State.BARE)),
    )
    return hands[dice.integers(len(hands))]
