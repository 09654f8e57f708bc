"""Things other than coins that lie on pub tables. Sprites are `COIN_PX` across."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture
from spoof_vision.draw.coins import COIN_PX, outline, within
from spoof_vision.draw.sprite import Sprite, grid, light, mottle

_SHAPE = (COIN_PX, COIN_PX)
_FOOD = (
    (225, 235, 240),
    (170, 205, 225),
    (110, 170, 215),
    (70, 120, 180),
    (40, 45, 120),
    (35, 30, 60),
    (30, 30, 30),
    (80, 150, 130),
    (70, 190, 230),
    (140, 160, 195),
)


def paint(dice: Generator) -> Floats:
    """A colour that plastic comes in."""
    match dice.choice(3, p=(0.68, 0.24, 0.08)):
        case 0:
            hsv = dice.random(), dice.uniform(0.45, 1), dice.uniform(0.45, 1)
        case 1:
            hsv = dice.random(), dice.uniform(0, 0.15), dice.uniform(0.75, 1)
        case _:
            hsv = dice.random(), dice.uniform(0, 0.3), dice.uniform(0.08, 0.25)
    return np.array(colorsys.hsv_to_rgb(*hsv), np.float32) * 255


def snack(dice: Generator, skin: Picture | None = None) -> Sprite:
    """A peanut, bean, seed, olive or scratching, drawn or with a photograph for its skin."""
    x, y = grid(COIN_PX)
    slim = dice.uniform(0.42, 0.88)
    y = (y + dice.uniform(0, 0.25) * (x * x - 0.4)) / (slim * (1 + dice.uniform(-0.25, 0.25) * x))
    boxy = dice.uniform(1.7, 2.6)
    radius = (abs(x) ** boxy + abs(y) ** boxy) ** (1 / boxy)
    radius = radius * (1.08 + dice.choice([0.01, 0.03, 0.09]) * mottle(dice, _SHAPE, 16))
    height = np.sqrt(np.clip(1 - radius**2, 0, 1)) * dice.uniform(5, 26) * slim
    height += mottle(dice, _SHAPE, dice.uniform(5, 12)) * dice.choice([0.05, 0.2, 0.7])
    base = np.multiply(_FOOD[dice.integers(len(_FOOD))], dice.uniform(0.9, 1.1, 3))
    colour = base * (1 + 0.05 * mottle(dice, _SHAPE, 18))[..., None]
    if skin is not None:
        colour = skin * (1 if dice.random() < 0.5 else base / (skin.mean((0, 1)) + 10))
    elif dice.random() < 0.35:
        streaks = cv2.resize(mottle(dice, (COIN_PX, int(dice.integers(20, 64))), 5), _SHAPE)
        speckle = np.clip(streaks * 2 - dice.uniform(0, 2), 0, 1)[..., None]
        colour += speckle * (np.array(_FOOD[dice.integers(3, 7)]) - colour)
    if dice.random() < 0.3:
        colour[np.hypot(x * 2, (y - 0.7) * 2.5) < 0.5] = _FOOD[dice.integers(len(_FOOD))]
    return Sprite.cut(light(dice, colour, height, dice.uniform(0, 0.5) ** 1.5), within(radius))


def ball(dice: Generator, skin: Picture, lumpy: float) -> Sprite:
    """A sweet, a berry, a marble or a chickpea. Only its shading and its lumps say so."""
    x, y = grid(COIN_PX)
    radius = np.hypot(x, y / (1 - 1.5 * lumpy))
    radius = radius * (1 + lumpy * (1 + 0.6 * mottle(dice, _SHAPE, dice.uniform(12, 30))))
    base = paint(dice) if dice.random() < 0.5 else np.array(_FOOD[dice.integers(len(_FOOD))])
    colour = base * (skin / (skin.mean((0, 1)) + 5)) ** dice.uniform(0, 0.8)
    if dice.random() < 0.4:
        blush = np.clip(mottle(dice, _SHAPE, dice.uniform(20, 50)), 0, 1)[..., None]
        colour += blush * (np.array(_FOOD[dice.integers(2, 9)]) - colour)
    height = np.sqrt(np.clip(1 - radius**2, 0, 1)) * dice.uniform(16, 34)
    height += mottle(dice, _SHAPE, 8) * lumpy * dice.uniform(0, 10)
    return Sprite.cut(light(dice, colour, height, dice.uniform(0, 0.7) ** 2), within(radius))


def scrap(dice: Generator, skin: Picture) -> Sprite:
    """A crisp, a wrapper, a domino or a torn beer mat: flat, and nowhere near round."""
    mask = np.zeros(_SHAPE, np.uint8)
    corners = int(dice.integers(3, 6))
    angles = (np.arange(corners) + dice.uniform(-0.3, 0.3, corners)) * 2 * np.pi / corners
    reach = dice.uniform(20, 31, corners)
    points = 32 + reach * np.array([np.cos(angles), np.sin(angles) * dice.uniform(0.4, 1)])
    cv2.fillPoly(mask, [points.T.astype(np.int32)], (255,), cv2.LINE_AA)
    creases = abs(mottle(dice, _SHAPE, 18)) * dice.uniform(0, 5)
    return Sprite.cut(light(dice, skin, creases, dice.uniform(0, 0.3)), mask / 255)


def button(dice: Generator, skin: Picture | None = None) -> Sprite:
    """A button with its holes, or a plain, striped or printed token."""
    radius = outline()
    x, y = grid(COIN_PX)
    colour = paint(dice) * (1 + 0.03 * mottle(dice, _SHAPE, 20))[..., None]
    height = dice.uniform(0.5, 4) * np.exp(-(((radius - dice.uniform(0.7, 0.9)) / 0.12) ** 2))
    alpha = within(radius)
    if skin is not None:
        colour = np.where(radius[..., None] < dice.uniform(0.7, 1.1), skin, colour)
    elif dice.random() < 0.65:
        holes = np.hypot(abs(x) - 0.2, abs(y) - dice.choice([0, 0.2]))
        alpha = alpha * (1 - within(holes, dice.uniform(0.07, 0.12)))
    elif dice.random() < 0.5:
        colour[(radius > 0.75) & (np.sin(np.arctan2(y, x) * 6) > 0.4)] = 235
    return Sprite.cut(light(dice, colour, height, dice.uniform(0, 0.4)), alpha)


def ring(dice: Generator) -> Sprite:
    """A ring taken off and put down."""
    thickness = dice.uniform(0.07, 0.13)
    across = abs(outline() - (1 - thickness)) / thickness
    metal = np.array((70, 170, 215) if dice.random() < 0.5 else (190, 190, 190), np.float32)
    height = np.sqrt(np.clip(1 - across**2, 0, 1)) * 4
    return Sprite.cut(light(dice, metal, height, 0.6), np.clip((1 - across) * 3, 0, 1))


def watch(dice: Generator) -> Sprite:
    """A dial on a strap; the sprite is as wide as a wrist."""
    radius = outline() / dice.uniform(0.5, 0.62)
    x, y = grid(COIN_PX)
    if dice.random() < 0.3:
        radius = (x**6 + y**6) ** (1 / 6) / 0.5
    colour = np.ones((*_SHAPE, 3), np.float32) * paint(dice) * dice.uniform(0.2, 0.8)
    colour[radius < 1] = dice.uniform(60, 210)
    face = dice.choice([20, 40, 235])
    colour[radius < 0.84] = face
    colour[(abs(radius - 0.72) < 0.07) & (np.sin(np.arctan2(y, x) * 12) > 0.7)] = 255 - face
    for tip in dice.integers(22, 43, (2, 2)):
        cv2.line(colour, (32, 32), tip.tolist(), (255.0 - face,) * 3)
    alpha = np.maximum(within(radius), abs(y) < 0.3)
    return Sprite.cut(light(dice, colour, within(radius) * 2, 0.2), alpha)


def glass(dice: Generator) -> Sprite:
    """A drink from above, or the wet ring that it leaves."""
    radius = outline()
    rim = np.exp(-(((radius - 0.93) / dice.uniform(0.02, 0.05)) ** 2))
    if dice.random() < 0.5:
        broken = np.clip(0.7 + 0.4 * mottle(dice, _SHAPE, 14), 0, 1)
        wet = light(dice, np.full(3, dice.uniform(0, 60)), rim * 2, 1.0)
        return Sprite.cut(wet, rim * broken * dice.uniform(0.25, 0.6))
    drink = np.array(_FOOD[dice.integers(1, 6)]) * (1 + 0.05 * mottle(dice, _SHAPE, 3))[..., None]
    inside = within(radius, 0.88)
    colour = drink * inside[..., None] + 210 * (1 - inside[..., None])
    alpha = np.maximum(inside * dice.uniform(0.2, 1), np.maximum(rim * 0.8, within(radius) * 0.25))
    return Sprite.cut(light(dice, colour, rim * 2, 0.4), alpha)
