"""Makes the coins of other countries, and of other ages, out of a photographed one."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats
from spoof_vision.draw.coins import COIN_PX, STERLING, outline, within
from spoof_vision.draw.sprite import Sprite, grid, mottle

_SILVER, _BRASS, _COPPER = (1.0, 1.0, 1.0), (0.55, 0.98, 1.2), (0.65, 0.88, 1.3)
_METALS = np.array([_SILVER, _BRASS, _COPPER], np.float32)
_OUTLINES = {sides: outline(sides) for sides in (0, 7, 12)}
_RING, _CENTRE = abs(_OUTLINES[0] - 0.86) < 0.06, _OUTLINES[0] < 0.5


class BritishFaces:
    """Faces for each British coin: its own where they were photographed, or others in its metal."""

    def __init__(self, british: Iterable[Sprite], any_face: Callable[[Generator], Sprite]) -> None:
        self._any_face = any_face
        self._own: dict[str, list[Sprite]] = {"two metals": [], "copper": [], "silver": []}
        for face in british:
            self._own[_metal_seen(face)].append(face)

    def pick(self, dice: Generator, kind: str, own_share: float = 0.5) -> Sprite:
        coin = STERLING[kind]
        metal = "two metals" if coin.centre else "copper" if kind in ("1p", "2p") else "silver"
        own, radius = self._own[metal], _OUTLINES[coin.sides]
        if own and dice.random() < own_share:
            colour = own[dice.integers(len(own))].pixels[..., :3].astype(np.float32)
            colour[_OUTLINES[0] > 0.96] = colour[_RING].mean(0)
        else:
            relief = self._any_face(dice).pixels[..., :3].mean(2, dtype=np.float32)
            relief = np.where(_OUTLINES[0] > 0.96, 1, relief / (relief[_CENTRE].mean() + 1))
            inner = within(radius, 0.68 if coin.centre else 0)[..., None]
            alloy = coin.metal + inner * np.subtract(coin.centre or 0, coin.metal)
            colour = (1 + (relief - 1) * dice.uniform(0.5, 1.4))[..., None] * alloy * 0.9
        tarnish = np.exp(dice.normal(0, 0.16) + dice.normal(0, 0.025, 3))
        return Sprite.cut(colour * tarnish, within(radius))


def _metal_seen(face: Sprite) -> str:
    ring, centre = (face.pixels[part][:, :3].mean(0) for part in (_RING, _CENTRE))
    if centre[2] > 1.22 * centre[1]:
        return "copper"
    return "two metals" if ring[1] / ring[0] > 1.13 * centre[1] / centre[0] else "silver"


def remint(dice: Generator, face: Sprite) -> Sprite:
    """In another metal and light, worn or bright, and now and then holed or many-sided."""
    radius = _OUTLINES[dice.choice([0, 7, 12], p=(0.86, 0.09, 0.05))]
    colour = face.pixels[..., :3].astype(np.float32)
    kind = dice.random()
    if kind < 0.35:
        metal = _two_metals(dice, radius) if kind < 0.15 else _METALS[dice.integers(3)]
        colour = colour.mean(2, keepdims=True) * metal
    if dice.random() < 0.3:
        middle = colour[16:48, 16:48].mean((0, 1))
        colour = middle + (colour - middle) * dice.uniform(0.5, 1.7)
    colour = colour * np.exp(dice.normal(0, 0.26) + dice.normal(0, 0.04, 3))
    if dice.random() < 0.25:
        sheen = np.clip(grid(COIN_PX)[0] + mottle(dice, colour.shape, 30) * 0.5, 0, 1)
        colour += sheen[..., None] * dice.uniform(20, 130)
    alpha = within(radius)
    if dice.random() < 0.06:
        alpha = alpha * (1 - within(radius, dice.uniform(0.16, 0.27)))
    return Sprite.cut(colour, alpha)


def _two_metals(dice: Generator, radius: Floats) -> Floats:
    ring, centre = dice.permutation(_METALS[[0, dice.choice([1, 1, 2])]])
    inner = within(radius, dice.uniform(0.58, 0.8))[..., None]
    return np.asarray(ring + inner * (centre * dice.uniform(0.75, 1.25) - ring))
