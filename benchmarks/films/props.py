"""The cut-out pictures that a collage is made of."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.draw.coins import COIN_PX, STERLING, draw_coin, outline, within
from spoof_vision.draw.hands import SKIN_TONES, Pose, draw_hand
from spoof_vision.draw.sprite import Sprite, grid, light, mottle
from spoof_vision.photo import read_photo
from training.photos import labelled

PEOPLE = 4 * len(SKIN_TONES)
_DRINKS = ((20, 95, 175), (15, 50, 110), (22, 24, 30), (175, 210, 228))  # the last is froth


class Shape(Enum):
    """What a hand is doing."""

    FIST = auto()
    OPENING = auto()
    PALM = auto()
    LAYING = auto()  # back upwards, with the fingers bent down to the pad
    RESTING = auto()  # back upwards, and nearly flat


# From the middle of the palm to the furthest knuckle or fingertip.
REACH_MM = {
    Shape.FIST: 55,
    Shape.OPENING: 85,
    Shape.PALM: 130,
    Shape.LAYING: 88,
    Shape.RESTING: 122,
}


@cache
def hand(person: int, shape: Shape) -> Sprite:
    habit = np.random.default_rng([person, 1])
    pose = {
        Shape.FIST: Pose(1.0, habit.choice([0, np.pi / 2, np.pi, np.pi])),
        Shape.OPENING: Pose(0.5),
        Shape.PALM: Pose(habit.uniform(0.02, 0.22), habit.normal(0, 0.12)),
        Shape.LAYING: Pose(0.48, habit.normal(np.pi, 0.2)),
        Shape.RESTING: Pose(0.2, np.pi),
    }[shape]
    # The same seed gives the same build and sleeve in every shape.
    return draw_hand(np.random.default_rng(person), pose, SKIN_TONES[person % len(SKIN_TONES)])


class Purse:
    """British coins, with drawn faces or photographed ones."""

    def __init__(self, photos: Path | None = None) -> None:
        self._faces = list(_faces(photos)) if photos else []
        if photos and not self._faces:
            raise ValueError(f"no photograph in {photos} has a coin circled")

    def coin(self, dice: Generator) -> tuple[Sprite, float]:
        """With its width in millimetres."""
        kind = list(STERLING.values())[dice.integers(len(STERLING))]
        if self._faces:
            return self._faces[dice.integers(len(self._faces))], kind.across_mm
        return draw_coin(dice, kind), kind.across_mm


def button(dice: Generator) -> tuple[Sprite, float]:
    """With its width in millimetres."""
    radius, (x, y) = outline(), grid(COIN_PX)
    colour = (
        np.ones((COIN_PX, COIN_PX, 1)) * dice.uniform(25, 235, dice.choice([1, 3])) * np.ones(3)
    )
    rim = 3 * np.exp(-(((radius - 0.85) / 0.1) ** 2))
    holes = within(np.hypot(abs(x) - 0.22, abs(y) - dice.choice([0, 0.22])), 0.09)
    lit = light(dice, colour, rim, dice.uniform(0.05, 0.3))
    return Sprite.cut(lit, within(radius) * (1 - holes)), dice.uniform(17, 27)


def pint(dice: Generator) -> Sprite:
    """A glass from above, with a drink in it or the dregs of one."""
    radius = np.hypot(*grid(2 * COIN_PX))
    drink, rim = within(radius, 0.88), np.exp(-(((radius - 0.94) / 0.04) ** 2))
    beer = (
        _DRINKS[dice.integers(len(_DRINKS))] * (1 + 0.05 * mottle(dice, radius.shape, 4))[..., None]
    )
    colour = np.where(drink[..., None] > 0.5, beer, 215)
    alpha = np.maximum.reduce([drink * dice.choice([0.4, 0.9, 1]), 0.8 * rim, 0.3 * within(radius)])
    return Sprite.cut(light(dice, colour, 3 * rim, 0.2), alpha)


def blot(grey: int, strength: float, softness: float) -> Sprite:
    """A round shadow or reflection. `softness` is the share of its radius that fades."""
    fade = np.clip((1 - outline()) / softness, 0, 1)
    return Sprite.cut(np.full((COIN_PX, COIN_PX, 3), grey, np.float32), strength * fade)


def _faces(folder: Path) -> Iterator[Sprite]:
    """Each coin that is whole, and clear of fingers and of the others."""
    for photo in (photo for photo in labelled(folder) if photo.circles and not photo.in_hand):
        circles, picture = np.array(photo.circles), read_photo(photo.path)
        height, width = picture.shape[:2]
        for x, y, radius in circles:
            touches = np.hypot(*(circles[:, :2] - (x, y)).T) < circles[:, 2] + radius
            if touches.sum() == 1 and radius < min(x, y, width - x, height - y):
                face = cv2.getRectSubPix(picture, (int(1.9 * radius),) * 2, (x, y))
                yield Sprite.cut(cv2.resize(face, (COIN_PX, COIN_PX)), within(outline()))
