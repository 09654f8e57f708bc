"""The table, pad, light and camera that a picture is taken with, and the picture's labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture
from spoof_vision.counting.network import HandShape
from spoof_vision.draw.sprite import Sprite
from spoof_vision.pads.design import PAD_MM, artwork
from spoof_vision.reading import SHARED_PAD
from training.collage.coin_faces import BritishFaces
from training.collage.cutouts import pick
from training.collage.degrade import tint
from training.collage.layouts import LaidCoin
from training.collage.stills import Still
from training.simulated import things
from training.simulated.camera import Light, Shot, Viewpoint, shoot
from training.simulated.makehuman import MakeHuman
from training.simulated.shapes import Role, Shape

TABLE_MM, _TABLE_PX = 340, 512
_SQUARE = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)], float)
_PALM_MM = 24  # how far from its hollow a coin may hide
_OPEN, _CLOSED = 0.85, 0.3  # the share of that which shows


@dataclass(frozen=True)
class Supplies:
    """What every scene is made from."""

    mesh: MakeHuman
    faces: BritishFaces
    textures: Sequence[Picture]


@dataclass(frozen=True)
class Setting:
    """One seat at one table."""

    seat: int
    table: Shape
    light: Light
    view: Viewpoint

    @classmethod
    def random(cls, dice: Generator, supplies: Supplies, *, pad: bool = True) -> "Setting":
        seat = int(dice.integers(1, SHARED_PAD))
        top = cv2.resize(pick(dice, supplies.textures), (_TABLE_PX, _TABLE_PX))
        if pad:
            art = artwork(seat, 2, plain=dice.random() < 0.5)
            ink = dice.uniform(0.65, 0.95), dice.uniform(0.7, 1.15), dice.uniform(5, 30)
            sheet = Sprite(cv2.cvtColor(tint(art, *ink), cv2.COLOR_BGR2BGRA), (PAD_MM - 0.5,) * 2)
            sheet.paste(top, (_TABLE_PX / 2 - 0.5,) * 2, np.eye(2) * _TABLE_PX / TABLE_MM / 2)
        corners = np.insert(_SQUARE * 2 * TABLE_MM, 2, 0, axis=1)
        gloss = dice.uniform(0.2, 0.45) if dice.random() < 0.15 else dice.uniform(0.6, 1)
        # A rim round the textured square catches the rays that would miss it.
        points = np.vstack([corners / 4, corners])
        rim = [(n, n + 4, (n + 1) % 4) for n in range(4)]
        rim += [((n + 1) % 4, n + 4, (n + 1) % 4 + 4) for n in range(4)]
        triangles, up = np.array([(0, 2, 1), (0, 3, 2), *rim]), np.tile((0, 0, 1.0), (8, 1))
        uv = np.tile(_SQUARE * (0.5, -0.5) + 0.5, (2, 1))
        table = Shape(Role.TABLE, points, up, triangles, uv, top, gloss)
        return cls(seat, table, Light.random(dice), Viewpoint.random(dice))

    def following(self, point: Floats) -> "Setting":
        return replace(self, view=replace(self.view, middle=self.view.on_table(point)))

    def still(
        self,
        dice: Generator,
        kind: str,
        small: Sequence[Shape],
        hand: Sequence[Shape] = (),
        hollow: Floats | None = None,
    ) -> Still:
        """`small` are the coins, and `hollow` is the middle of the hand's palm."""
        shot = shoot(dice, [*small, *hand, self.table], self.view, self.light)
        coins, showing = [], []
        for number, shape in enumerate(small):
            outline = cv2.convexHull(self.view.to_crop(shape.points).astype(np.float32))
            (x, y), radius = cv2.minEnclosingCircle(outline)
            coins.append((x, y, radius))
            showing.append(min(1, (shot.shapes == number).sum() / cv2.contourArea(outline)))
        palm = None if hollow is None else tuple(self.view.to_crop(hollow))
        state = HandShape.NONE if palm is None else self._openness(shot, palm)
        above = (shot.roles != Role.TABLE).astype(np.uint8) * 255
        return Still(shot.picture, above, kind, state, coins, showing, palm)

    def _openness(self, shot: Shot, palm: tuple[float, ...]) -> HandShape:
        where = np.zeros_like(shot.roles)
        cv2.circle(where, tuple(map(round, palm)), round(_PALM_MM * self.view.px_per_mm), (1,), -1)
        seen = (shot.roles[where > 0] != Role.HAND) & (shot.roles[where > 0] != Role.TABLE)
        share = seen.mean() if seen.size else 0.5
        return (
            HandShape.OPEN
            if share >= _OPEN
            else HandShape.CLOSED
            if share <= _CLOSED
            else HandShape.PARTIAL
        )


def minted(dice: Generator, supplies: Supplies, kinds: Sequence[str]) -> list[Shape]:
    dullness = dice.random()
    return [things.coin(dice, kind, supplies.faces.pick(dice, kind), dullness) for kind in kinds]


def laid(coins: Sequence[Shape], places: Sequence[LaidCoin]) -> list[Shape]:
    return [coin.moved(place.turn, place.at) for coin, place in zip(coins, places, strict=True)]
