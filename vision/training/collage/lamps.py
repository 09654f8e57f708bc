"""What a bare lamp adds to a scene that is as round as a coin, and is not one."""

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats
from spoof_vision.draw.coins import COIN_PX, outline
from spoof_vision.draw.sprite import Sprite
from spoof_vision.pads.design import CROP_PX
from training.collage.cutouts import any_way_up
from training.collage.scene import Example, nearer

_SHADOW_PX = 4.5  # for each unit of the scene's sun


def cast_shadow(scene: Example, face: Sprite, at: Floats, shape: Floats) -> None:
    """A sharp crescent, to go under a coin that is about to be laid."""
    if scene.hard_shadow:
        black = Sprite(
            cv2.transform(face.pixels, np.diag([0, 0, 0, scene.hard_shadow])), face.anchor
        )
        black.paste(scene.picture, at + scene.sun * _SHADOW_PX, shape)


def reflect_lamps(dice: Generator, scene: Example) -> None:
    """Discs of light on a glossy top. What is printed there shows through them."""
    alpha = np.clip((1 - outline()) / np.exp(dice.uniform(-3.5, -0.7)), 0, 1)
    colour = dice.uniform(35, 200) * np.exp(dice.normal(0, 0.12, 3))
    lamp = Sprite.cut(np.ones((COIN_PX, COIN_PX, 3)) * colour, alpha)
    light, radius = np.zeros_like(scene.picture), dice.uniform(10, 32)
    for x, y in dice.uniform(30, CROP_PX - 30, (dice.integers(1, 4), 2)):
        if not nearer((x, y, radius), [coin for coin, _ in scene.held], 0.9):
            lamp.paste(light, (x, y), any_way_up(dice, 2 * radius / COIN_PX, 0.75))
            scene.clutter.insert(0, (x, y, radius))
    scene.picture = cv2.add(scene.picture, light)
