"""Coins as solids."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Picture
from spoof_vision.draw.coins import STERLING, outline
from spoof_vision.draw.sprite import Sprite
from training.collage.layouts import THICKNESS_MM
from training.simulated.shapes import Role, Shape, lathed

_STEPS = 84  # round the edge: a whole number for each of 6, 7, 12 and 21 sides
_ANGLES = np.arange(_STEPS) * 2 * np.pi / _STEPS
# A coin's section: how far out, and how far up from its middle, as shares of the whole.
_COIN = np.array([(0, 0.8), (0.88, 0.8), (0.91, 1), (0.97, 1), (1, 0.8), (1, 0.4)])


def coin(dice: Generator, kind: str, face: Sprite, dullness: float) -> Shape:
    """Centred on the origin. `dullness` is 0 for new and 1 for long in circulation."""
    sides = STERLING[kind].sides
    edge = 1 - (0.03 if sides == 7 else 0.034) * abs(np.sin(_ANGLES * sides / 2)) ** 0.8
    out, up = np.vstack([_COIN, _COIN[::-1] * (1, -1)]).T
    radii = np.outer(out, edge) * STERLING[kind].across_mm / 2
    shape = lathed(Role.COIN, radii, up * THICKNESS_MM[kind] / 2, filled(face))
    dullness = float(np.clip(dice.normal(dullness, 0.2), 0, 1))
    return replace(shape, roughness=0.25 + 0.35 * dullness, metallic=0.95 - 0.65 * dullness)


def filled(face: Sprite, holes: float | None = None) -> Picture:
    """With its colour carried past its edge, which the solid's rim takes, and any holes grey."""
    solid = face.pixels[..., 3] > 250
    usual = face.pixels[solid & (outline() > 0.75)][:, :3].mean(0)
    colour = np.where(solid[..., None], face.pixels[..., :3], usual)
    if holes is not None:
        colour[~solid & (outline() < 0.75)] = holes
    return colour.astype(np.uint8)
