"""Lays things that are not coins on a scene."""

import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats
from spoof_vision.draw.coins import COIN_PX
from spoof_vision.draw.sprite import Sprite
from spoof_vision.pads.design import CROP_PX
from training.collage.cutouts import Drawings, any_way_up, pick
from training.collage.scene import Example, nearer


def lay_clutter(dice: Generator, drawn: Drawings, scene: Example) -> None:
    kind = dice.random()
    if kind < 0.1:
        at = dice.uniform(0, CROP_PX, 2)
        if all(np.hypot(*(at - coin[:2])) > 90 for coin in scene.coins):
            glass = pick(dice, drawn.glasses)
            glass.paste(scene.picture, at, any_way_up(dice, dice.uniform(1.4, 2.4), 0.95))
    else:
        shelf, radius = drawn.snacks, dice.uniform(7, 30)
        if dice.random() < 0.2:
            shelf, radius = drawn.peas, dice.uniform(3, 8.5)
        # Spilt from one bag, they are all much alike.
        shelf = [pick(dice, shelf) for _ in range(dice.choice([1, 3, 12]))]
        for at in dice.uniform(0, CROP_PX, (int(np.exp(dice.uniform(0.7, 3.3))), 2)):
            drop(dice, scene, drawn.rings if dice.random() < 0.02 else shelf, at, radius)


def drop(dice: Generator, scene: Example, shelf: list[Sprite], at: Floats, radius: float) -> None:
    """Put down something that is not a coin, unless it would hide one."""
    radius *= dice.uniform(0.85, 1.15)
    thing = (at[0], at[1], radius)
    if nearer(thing, [coin for coin, _ in scene.held], 0.85):
        return
    shadow = tuple(scene.sun * radius * dice.uniform(0.02, 0.16))
    shape = any_way_up(dice, 2 * radius / COIN_PX, 0.85)
    sprite = pick(dice, shelf).dyed(np.full(3, dice.uniform(0.8, 1.15)))
    sprite.paste(scene.picture, at, shape, shadow=shadow, darkness=dice.uniform(0.05, 0.6))
    scene.clutter.append(thing)
