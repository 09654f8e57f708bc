"""Coins, and the round things on a pub table that could pass for one, as solids."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture
from spoof_vision.draw.coins import COIN_PX, STERLING, outline
from spoof_vision.draw.sprite import Sprite, mottle
from training import clutter
from training.cutouts import pick
from training.layouts import THICKNESS_MM
from training.simulated.shapes import Role, Shape, lathed, rotation

_STEPS = 84  # round the edge: a whole number for each of 6, 7, 12 and 21 sides
_ANGLES = np.arange(_STEPS) * 2 * np.pi / _STEPS
_ROUND = np.ones(_STEPS)
_SHAPE = (COIN_PX, COIN_PX)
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


def lookalike(dice: Generator, prints: Sequence[Picture]) -> Shape:
    """Standing on z = 0, and sometimes upside down."""
    make = pick(dice, (_crown_cap, _crown_cap, _crown_cap, _screw_cap, _screw_cap, _washer, _sweet))
    shape = make(dice, prints)
    shape = shape.moved(rotation(x=np.pi * (dice.random() < 0.3)), np.zeros(3))
    return shape.moved(rotation(z=dice.uniform(0, 7)), np.array([0, 0, -shape.points[:, 2].min()]))


def _crown_cap(dice: Generator, prints: Sequence[Picture]) -> Shape:
    out = np.array([0, 0.6, 0.78, 0.84, 0.88, 1, 0.98, 0.85, 0.8, 0.7, 0.64, 0.58, 0])
    up = np.array([6.3, 6.2, 6, 5, 3, 0.3, 0, 3, 5, 5.4, 4.6, 5.4, 5.4])
    up[0] += dice.choice([0, 0, -1.2])  # an opener leaves a dent
    crimp = np.clip(out - 0.84, 0, 1)[:, None] * dice.uniform(0.2, 0.4) * np.cos(21 * _ANGLES)
    metal = np.array(pick(dice, ((200, 200, 200), (90, 175, 215), (80, 120, 190))))
    ground = metal if dice.random() < 0.5 else clutter.paint(dice)
    top = _label(dice, ground, prints, dice.uniform(0.5, 0.76))
    shape = lathed(Role.LOOKALIKE, (out[:, None] + crimp) * dice.uniform(14.5, 16.5), up, top)
    return replace(shape, roughness=dice.uniform(0.2, 0.45), metallic=dice.uniform(0, 0.9))


def _screw_cap(dice: Generator, prints: Sequence[Picture]) -> Shape:
    out = np.array([0, 0.85, 0.93, 0.99, 1, 1, 0.92, 0.9, 0.75, 0.72, 0.68, 0])
    up = np.array([1, 1, 0.99, 0.92, 0.8, 0, 0, 0.88, 0.88, 0.7, 0.88, 0.88])
    ribs = (out[:, None] == 1) * dice.uniform(0, 0.015) * np.cos(42 * _ANGLES)
    metallic = dice.choice([0, 0.8], p=(0.85, 0.15))
    top = _label(dice, clutter.paint(dice), prints, dice.choice([0, 0.6, 0.85]))
    radii = (out[:, None] + ribs) * dice.uniform(11, 20)
    shape = lathed(Role.LOOKALIKE, radii, up * dice.uniform(8, 16), top)
    return replace(shape, roughness=dice.uniform(0.25, 0.6), metallic=metallic)


def _washer(dice: Generator, _: Sequence[Picture]) -> Shape:
    """Or a nut."""
    nut, hole = dice.random() < 0.45, dice.uniform(0.36, 0.62)
    hexagon = np.cos(np.pi / 6) / np.cos(_ANGLES % (np.pi / 3) - np.pi / 6)
    edge = hexagon if nut else _ROUND
    radii = np.array(
        [_ROUND * hole, _ROUND * (hole + 0.05), edge * 0.94, edge, edge, _ROUND * hole]
    )
    size = dice.uniform(7, 16)
    up = np.array([0.85, 1, 1, 0.85, 0, 0]) * (size * 0.8 if nut else dice.uniform(1, 2.5))
    steel = np.array(pick(dice, ((190, 188, 185), (190, 180, 170), (100, 165, 190), (70, 72, 75))))
    texture = steel * (1 + 0.07 * mottle(dice, _SHAPE, dice.uniform(3, 15)))[..., None]
    closed = [*range(len(up)), 0]
    shape = lathed(Role.LOOKALIKE, radii[closed] * size, up[closed], texture.astype(np.uint8))
    return replace(shape, roughness=dice.uniform(0.25, 0.55), metallic=dice.uniform(0.4, 1))


def _sweet(dice: Generator, prints: Sequence[Picture]) -> Shape:
    angles, boxy = np.linspace(0, np.pi, 13), dice.uniform(0.5, 1)
    size, oval = dice.uniform(6, 14), 1 + dice.choice([0, 0.1]) * np.cos(2 * _ANGLES)
    up = np.sign(np.cos(angles)) * abs(np.cos(angles)) ** boxy * size * dice.uniform(0.35, 1)
    wrapper = _label(dice, clutter.paint(dice), prints, dice.choice([0, 0, 0.5, 1.2]))
    shape = lathed(Role.LOOKALIKE, np.outer(abs(np.sin(angles)) ** boxy, oval) * size, up, wrapper)
    return replace(shape, roughness=dice.uniform(0.15, 0.6))


def _label(dice: Generator, ground: Floats, prints: Sequence[Picture], reach: float) -> Picture:
    """A colour, printed as far out as `reach` with a picture, lettering, or both."""
    printed = np.full((*_SHAPE, 3), ground if dice.random() < 0.6 else clutter.paint(dice))
    if dice.random() < 0.35:
        printed = cv2.resize(pick(dice, prints), _SHAPE, interpolation=cv2.INTER_AREA) * 1.0
    for _ in range(dice.integers(1, 3)):
        printed = printed + clutter.logo(dice)[..., None] * (clutter.paint(dice) - printed)
    return np.where(outline()[..., None] < reach, printed, ground).astype(np.uint8)


def filled(face: Sprite, holes: float | None = None) -> Picture:
    """With its colour carried past its edge, which the solid's rim takes, and any holes grey."""
    solid = face.pixels[..., 3] > 250
    usual = face.pixels[solid & (outline() > 0.75)][:, :3].mean(0)
    colour = np.where(solid[..., None], face.pixels[..., :3], usual)
    if holes is not None:
        colour[~solid & (outline() < 0.75)] = holes
    return colour.astype(np.uint8)
