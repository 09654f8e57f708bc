"""Lays a simulated layout on a scene with real coins' faces, far quicker than tracing it."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Point
from spoof_vision.draw.coins import COIN_PX, STERLING, outline
from spoof_vision.draw.sprite import Sprite, grid
from training.collage.coin_faces import BritishFaces, remint
from training.collage.cutouts import BySource, any_way_up, pick
from training.collage.lamps import cast_shadow
from training.collage.layouts import THICKNESS_MM, Resting
from training.collage.occlusion import showing
from training.collage.scene import Example, nearer

_FACES = 250  # of each kind
_LEAST_SHOWING = 0.05  # a pasted coin leaves no other trace, so one that is hidden teaches nothing


class HeapLayer:
    """Each coin is drawn tilted, with its edge showing and its shadow beneath."""

    def __init__(
        self,
        layouts: Sequence[Resting],
        british: BritishFaces,
        foreign: BySource[Sprite],
        dice: Generator,
    ) -> None:
        self._dice = dice
        self._layouts = {
            in_palm: [layout for layout in layouts if layout.in_palm == in_palm]
            for in_palm in (False, True)
        }
        self._faces = {
            kind: [rimmed(dice, british.pick(dice, kind), coin.sides) for _ in range(_FACES)]
            for kind, coin in STERLING.items()
        }
        self._foreign = [remint(dice, foreign.pick(dice)) for _ in range(_FACES * 8)]

    def lay(self, scene: Example, at: Point | Floats, px_per_mm: float, *, in_palm: bool) -> None:
        """It lays nothing where it would cover what is there already."""
        dice = self._dice
        while True:
            coins = pick(dice, self._layouts[in_palm]).coins
            # Seen from off to one side, whatever is higher seems to lie further away.
            towards = any_way_up(dice, px_per_mm, squash=0.97)
            view = towards @ np.column_stack([np.eye(2), dice.normal(0, 0.35, 2)])
            coins = sorted(coins, key=lambda coin: coin.at[2])
            centres = np.array([view @ coin.at for coin in coins])
            centres += at - centres.mean(0)
            radii = [coin.radius * px_per_mm for coin in coins]
            pile = [(x, y, radius) for (x, y), radius in zip(centres, radii, strict=True)]
            if min(shown := showing(pile)) >= _LEAST_SHOWING:
                break
        there = [coin for coin, _ in scene.held]
        if any(nearer(coin, there, 0.9) for coin in pile):
            return
        foreign, darkness, fall = dice.random() < 0.3, dice.uniform(0.1, 0.7), dice.uniform(0.3, 3)
        for coin, centre in zip(coins, centres, strict=True):
            face = pick(dice, self._foreign if foreign else self._faces[coin.kind])
            face = face.dyed(np.full(3, np.exp(dice.normal(0, 0.12))))
            shape = view @ coin.turn[:, :2] * 2 * coin.radius / COIN_PX
            rise = view @ coin.turn[:, 2] * np.sign(coin.turn[2, 2]) * THICKNESS_MM[coin.kind] / 2
            edge = face.dyed(np.full(3, dice.uniform(0.35, 1.15)))
            shadow = tuple(scene.sun * fall)
            cast_shadow(scene, face, centre, shape)
            edge.paste(scene.picture, centre - rise, shape, shadow=shadow, darkness=darkness)
            face.paste(scene.picture, centre + rise, shape * 0.98)
        scene.note_heap(pile, shown)


def rimmed(dice: Generator, face: Sprite, sides: int) -> Sprite:
    """Faces are cut from inside their rims. A rim catches the light on one side."""
    rim = np.exp(-(((outline(sides) - 0.93) / 0.05) ** 2))
    gain = 1 + rim * (dice.uniform(-0.15, 0.25) + dice.uniform(0, 0.4) * grid(COIN_PX)[0])
    pixels = face.pixels.copy()
    pixels[..., :3] = np.minimum(pixels[..., :3] * gain[..., None], pixels[..., 3:])
    return Sprite(pixels, face.anchor)
