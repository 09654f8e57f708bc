"""Lays coins on a scene, as they fall from a hand."""

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture
from spoof_vision.counting.network import HandShape
from spoof_vision.draw.coins import COIN_PX
from spoof_vision.draw.sprite import Sprite, turned
from spoof_vision.pads.design import CROP_PX
from training.collage.coin_faces import remint
from training.collage.cutouts import Cutouts, any_way_up, pick
from training.collage.lamps import cast_shadow
from training.collage.occlusion import LEAST_SHOWING, showing
from training.collage.scene import Example, nearer, under


class CoinLayer:
    """Scatters flat coins, in ways that no simulated hand would."""

    def __init__(self, cutouts: Cutouts, dice: Generator) -> None:
        self._cutouts, self._dice = cutouts, dice

    def scatter(
        self,
        scene: Example,
        count: int,
        middle: Floats,
        spread: float,
        usual: float,
        closest: float = 0,
    ) -> None:
        """`closest` is the least distance between two of them, in radii."""
        dice, pile = self._dice, [coin for coin, _ in scene.held]
        closest = closest or dice.choice([0.25, 0.7, 1.2, 1.9], p=(0.25, 0.25, 0.15, 0.35))
        drawn, wanted = dice.random() < 0.25, len(pile) + count
        for _ in range(count * 8):
            radius = usual * dice.uniform(0.8, 1.2)
            at = middle + turned(dice.uniform(0, 7)) @ (spread * np.sqrt(dice.random()), 0)
            if pile and closest < 1.5 and dice.random() < (0.8 if closest < 0.5 else 0.6):
                reach = radius * dice.uniform(closest, closest + 0.6)
                at = pick(dice, pile)[:2] + turned(dice.uniform(0, 7)) @ (reach, 0)
            coin = (at[0], at[1], radius)
            if nearer(coin, pile, closest / 2):
                continue
            if nearer(coin, pile, 1) and min(showing([*pile, coin])) < LEAST_SHOWING:
                continue
            self._lay(scene, self._face(drawn=drawn), at, radius)
            pile.append(coin)
            if len(pile) == wanted:
                break
        if len(pile) > len(scene.held):
            scene.note_pile(pile)

    def bridge(self, scene: Example, at: Floats, usual: float) -> None:
        """Two coins on a third, which shows only in the gap between them."""
        dice, heading = self._dice, self._dice.uniform(0, 7)
        pile = [(at[0], at[1], usual * dice.uniform(0.7, 1.05))]
        for turn in (0, dice.uniform(1.8, np.pi)):
            radius = usual * dice.uniform(0.9, 1.2)
            apart = (radius + pile[0][2]) * dice.uniform(0.55, 0.8)
            x, y = at + turned(heading + turn) @ (apart, 0)
            pile.append((x, y, radius))
        drawn = dice.random() < 0.4
        for x, y, radius in pile:
            self._lay(scene, self._face(drawn=drawn), np.array((x, y)), radius)
        scene.note_pile(pile)

    def tuck(self, scene: Example, empty_hand: Picture) -> None:
        """Bring the hand back over part of a coin, as a finger or a fold of the palm does."""
        dice = self._dice
        x, y, radius = pick(dice, scene.coins)
        towards = turned(dice.uniform(0, 7)) @ (1, 0)
        tip = (x, y) + towards * (radius * dice.uniform(0.05, 0.7) + 14)
        finger = np.zeros((CROP_PX, CROP_PX), np.uint8)
        ends = [point.astype(int).tolist() for point in (tip, tip + towards * 35)]
        cv2.line(finger, ends[0], ends[1], (255,), 28, cv2.LINE_AA)
        if not any(under(finger, coin) for coin in scene.coins):
            over = Sprite.cut(
                empty_hand * dice.uniform(0.95, 1.12), finger / np.float32(255), (0, 0)
            )
            over.paste(scene.picture, (0, 0), np.eye(2), shadow=(2, 2), darkness=0.4)

    def _face(self, *, drawn: bool) -> Sprite:
        dice, cutouts = self._dice, self._cutouts
        return pick(dice, cutouts.drawn.coins) if drawn else remint(dice, cutouts.faces.pick(dice))

    def _lay(self, scene: Example, face: Sprite, at: Floats, radius: float) -> None:
        dice = self._dice
        tilted = scene.hand is HandShape.OPEN and dice.random() < 0.3
        shape = any_way_up(dice, 2 * radius / COIN_PX, 0.6 if tilted else 0.88)
        cast_shadow(scene, face, at, shape)
        shadow = tuple(scene.sun * dice.uniform(0.3, 6 if dice.random() < 0.15 else 2.5))
        edge = face.dyed(np.full(3, dice.uniform(0.35, 1.1)))
        beneath = at + dice.normal(0, 1.3 if tilted else 0.6, 2)
        edge.paste(scene.picture, beneath, shape, shadow=shadow, darkness=dice.uniform(0.1, 0.75))
        face.paste(scene.picture, at, shape * 0.97)
