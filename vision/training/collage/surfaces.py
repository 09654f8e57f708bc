"""Made backgrounds: wood, cloth, stone, crumpled foil, and a room's worth of odd shapes."""

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture
from spoof_vision.draw.sprite import Sprite, grid, light, mottle, turned
from training.collage.clutter import paint

_SIDE = 320
_SHAPE = (_SIDE, _SIDE)


def surface(dice: Generator) -> Picture:
    pattern = (_grain, _weave, _pores, _crumple, _cloud)[dice.integers(5)](dice)
    first = _tone(dice)
    second = first * dice.uniform(0.3, 0.95) if dice.random() < 0.75 else _tone(dice)
    colour = first + (second - first) * np.clip(0.5 + 0.3 * pattern, 0, 1)[..., None]
    relief = pattern * dice.choice([0, 0.5, 2])
    lit = light(dice, colour, relief, dice.uniform(0, 0.7) ** 3)
    picture: Picture = np.clip(lit, 0, 255).astype(np.uint8)
    if dice.random() < 0.2:
        _blemish(dice, picture)
    return _furnish(dice, picture) if dice.random() < 0.4 else picture


def doodle(dice: Generator, picture: Picture) -> None:
    """Printed loops and curls, which enclose nothing but more of the table."""
    colour, width = _tone(dice).tolist(), int(dice.integers(1, 4))
    for at in dice.integers(0, picture.shape[0], (dice.integers(2, 7), 2)):
        across, slant, start = dice.uniform(12, 40), *dice.uniform(0, 360, 2)
        axes, end = across * np.array([1, dice.uniform(0.6, 1)]), start + dice.uniform(150, 380)
        for grown in range(dice.integers(1, 4)):
            size = (axes + 13 * grown).astype(int).tolist()
            cv2.ellipse(picture, at.tolist(), size, slant, start, end, colour, width, cv2.LINE_AA)


def _tone(dice: Generator) -> Floats:
    match dice.integers(4):
        case 0:
            return paint(dice)
        case 1:  # wood, bread and leather, which are also the colours of skin
            red = dice.uniform(80, 240)
            return np.asarray(
                np.array([dice.uniform(0.25, 0.65), dice.uniform(0.62, 0.85), 1]) * red
            )
        case _:
            return np.asarray(dice.uniform(25, 245) + dice.normal(0, 8, 3))


def _cloud(dice: Generator) -> Floats:
    layers = [mottle(dice, _SHAPE, grain) * dice.random() ** 2 for grain in (2, 5, 12, 35, 110)]
    return np.asarray(np.sum(layers, 0))


def _grain(dice: Generator) -> Floats:
    stretched = mottle(dice, (_SIDE, int(dice.integers(6, 40))), dice.uniform(1.5, 8))
    return np.asarray(cv2.resize(stretched, _SHAPE) + 0.4 * _cloud(dice))


def _weave(dice: Generator) -> Floats:
    x, y = grid(_SIDE)
    wobble = mottle(dice, _SHAPE, 70) * dice.uniform(0, 1.5)
    threads = np.exp(dice.uniform(2.5, 5.3))
    cloth = np.sin(x * threads + wobble) + np.sin(y * threads + wobble) * dice.integers(2)
    return np.asarray(cloth + 0.5 * _cloud(dice))


def _pores(dice: Generator) -> Floats:
    holes = np.clip(mottle(dice, _SHAPE, dice.uniform(3, 16)) - dice.uniform(0, 1.2), 0, 1)
    return np.asarray(holes * 4 - 1 + 0.5 * _cloud(dice))


def _crumple(dice: Generator) -> Floats:
    folds = [abs(mottle(dice, _SHAPE, grain)) * grain / 16 for grain in dice.uniform(6, 50, 3)]
    return np.asarray(np.sum(folds, 0) - np.mean(folds) * 3)


def _blemish(dice: Generator, picture: Picture) -> None:
    """Knots, chips of stone and stains: as big as a coin, but flat and never quite round."""
    knots = dice.random() < 0.4
    x, y = grid(64)
    for _ in range(dice.integers(2, 6) if knots else dice.integers(10, 90)):
        wobble = 1.25 + dice.uniform(0.08, 0.25) * mottle(dice, x.shape, 18)
        radius = np.hypot(x, y / dice.uniform(0.5, 0.95)) * wobble
        rings = np.sin(radius * dice.uniform(8, 20)) if knots else mottle(dice, x.shape, 4) * 0.4
        colour = picture.mean((0, 1)) * (dice.uniform(0.55, 1.3) + 0.15 * rings[..., None])
        blot = Sprite.cut(colour, np.clip((1 - radius) * (4 if knots else 25), 0, 1))
        blot.paste(
            picture, dice.uniform(0, _SIDE, 2), turned(dice.uniform(0, 7), dice.uniform(0.2, 1.1))
        )


def _furnish(dice: Generator, picture: Picture) -> Picture:
    for _ in range(dice.integers(3, 25)):
        colour = _tone(dice).tolist()
        at = dice.integers(0, _SIDE, 2)
        match dice.integers(4):
            case 0:
                corners = at + dice.integers(-110, 110, (4, 2))
                cv2.fillPoly(picture, [corners.astype(np.int32)], colour, cv2.LINE_AA)
            case 1:
                far = at + dice.integers(-120, 120, 2)
                cv2.rectangle(picture, at.tolist(), far.tolist(), colour, int(dice.choice([-1, 3])))
            case 2:
                axes = dice.integers(45, 120, 2).tolist()
                cv2.ellipse(picture, at.tolist(), axes, 0, 0, 360, colour, -1, cv2.LINE_AA)
            case _:
                word = "".join(map(chr, dice.integers(48, 123, 9)))
                cv2.putText(picture, word, at.tolist(), 0, dice.uniform(0.4, 2), colour, 2)
    return cv2.GaussianBlur(picture, (0, 0), dice.uniform(0.5, 3))
