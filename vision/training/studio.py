"""Labelled crops to learn from: photographs, collages of them, and drawings."""

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture, Point
from spoof_vision.draw.hands import SKIN_TONES
from spoof_vision.draw.sprite import Sprite, turned
from spoof_vision.network import Hand
from spoof_vision.pad import CROP_PX, SEATS, artwork
from training.litter import drop, litter
from training.props import Props, any_way_up, pick
from training.purse import Purse
from training.scene import Scene, under
from training.spoil import spoil, tint
from training.surfaces import doodle

_MIDDLE = np.full(2, CROP_PX / 2)
_LINE_UP = _MIDDLE + 84 * np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])


class Studio:
    """Makes one random scene after another."""

    def __init__(self, props: Props, dice: Generator) -> None:
        self._props, self._drawn, self._dice = props, props.drawn, dice
        self._purse = Purse(props, dice)

    def scene(self, *, for_close_ups: bool = False) -> Scene:
        shares = {  # of a whole pad's lessons, and of a close-up's
            self._coin_photo: (0.22, 0.33),
            self._on_surface: (0.17, 0.1),
            self._line_up: (0.1, 0.3),
            self._open_hand: (0.29, 0.24),
            self._fist: (0.18, 0.03),
            self._partial: (0.04, 0),
        }
        chances = [share[for_close_ups] for share in shares.values()]
        scene = [*shares][self._dice.choice(len(shares), p=chances)]()
        scene.picture = spoil(self._dice, scene.picture)
        return scene

    def _new(self, picture: Picture, hand: Hand = Hand.NONE, palm: Point | None = None) -> Scene:
        return Scene(picture, hand, palm, sun=self._dice.normal(0, 1, 2))

    def _coin_photo(self) -> Scene:
        dice, photo = self._dice, self._props.coin_photos.pick(self._dice)
        x, y, radius = pick(dice, photo.circles)
        scale = self._coin_radius() / radius
        shape = any_way_up(dice, scale, squash=0.85)
        at = _MIDDLE + dice.uniform(-1, 1, 2) * (45 if photo.in_hand else 95)
        scene = self._new(self._warp(photo.picture, shape, (x, y), at))
        for *centre, size in photo.circles:
            across, down = shape @ np.subtract(centre, (x, y)) + at
            scene.note_coin(across, down, size * scale * 0.95)
        if photo.in_hand:
            scene.hand = Hand.OPEN
            self._purse.scatter(scene, dice.choice([0, 0, 1, 2]), at, 40, 30 * scale)
        elif self._chance(0.45):
            litter(dice, self._drawn, scene)
        return scene

    def _on_surface(self) -> Scene:
        dice, scene = self._dice, self._new(self._background())
        if self._chance(0.55):
            litter(dice, self._drawn, scene)
        count = dice.choice([0, 1, 2, 3, 4, 7], p=(0.25, 0.15, 0.2, 0.2, 0.1, 0.1))
        middle = _MIDDLE + dice.normal(0, 20, 2)
        self._purse.scatter(scene, count, middle, dice.uniform(35, 110), self._coin_radius())
        return scene

    def _line_up(self) -> Scene:
        """Coins, stacks and lookalikes side by side: they are too rare elsewhere to tell apart."""
        dice = self._dice
        scene = self._hand(Hand.OPEN)[0] if self._chance(0.4) else self._new(self._background())
        for at in _LINE_UP + dice.uniform(-8, 8, _LINE_UP.shape):
            kind, radius = dice.random(), dice.uniform(15, 25)
            if kind < 0.6:
                heap = Scene(scene.picture, sun=scene.sun)
                self._purse.scatter(heap, 1 + (kind < 0.27), at, 5, radius, closest=0.2)
                scene.coins += heap.coins
                scene.stacks += heap.stacks
            elif kind < 0.8:
                drop(dice, self._drawn, scene, self._drawn.lookalikes, at, radius * 1.1)
        return scene

    def _open_hand(self) -> Scene:
        dice = self._dice
        scene, reach = self._hand(Hand.OPEN)
        assert scene.palm
        before = scene.picture.copy()
        count = dice.choice([0, 1, 2, 3, 4, 6], p=(0.38, 0.12, 0.2, 0.22, 0.05, 0.03))
        radius = float(np.clip(reach * dice.uniform(0.24, 0.45), 12, 29))
        if count == 3 and self._chance(0.3):
            self._purse.bridge(scene, scene.palm + dice.normal(0, 10, 2), radius)
        else:
            self._purse.scatter(
                scene, count, np.array(scene.palm), reach * dice.uniform(0.6, 1.2), radius
            )
        if scene.coins and not scene.stacks and self._chance(0.2):
            self._purse.tuck(scene, before)
        if self._chance(0.1):
            shelf = self._drawn.lookalikes if self._chance(0.6) else self._drawn.snacks
            drop(dice, self._drawn, scene, shelf, scene.palm + dice.normal(0, 25, 2), radius)
        return scene

    def _fist(self) -> Scene:
        scene, _ = self._hand(Hand.CLOSED)
        if scene.palm and self._chance(0.05):
            beside = scene.palm + turned(self._dice.uniform(0, 7)) @ (95, 0)
            self._purse.scatter(scene, 1, beside, 10, self._coin_radius())
        return scene

    def _partial(self) -> Scene:
        """A hand half open, an arm across the pad, or a palm partly out of the crop."""
        dice, scene = self._dice, self._new(self._background(), Hand.PARTIAL)
        if self._chance(0.25):
            at, shape = _MIDDLE + dice.normal(0, 20, 2), any_way_up(dice, dice.uniform(0.8, 1.2))
            scene.palm = tuple(at)
            pick(dice, self._drawn.hands[Hand.PARTIAL]).paste(scene.picture, scene.palm, shape)
            self._purse.scatter(scene, dice.choice(3), at + shape @ (0, 20), 30, 18)
            return scene
        self._purse.scatter(scene, dice.choice([0, 0, 1, 2]), _MIDDLE, 90, self._coin_radius())
        sprite = pick(dice, self._drawn.hands[pick(dice, (Hand.OPEN, Hand.CLOSED))])
        heading = dice.uniform(0, 2 * np.pi)
        ahead = turned(heading) @ (0, -1)
        if self._chance(0.4):
            at = _MIDDLE + ahead * dice.uniform(210, 270) + dice.normal(0, 20, 2)
        else:
            away = turned(dice.uniform(0, 2 * np.pi)) @ (1, 0)
            at = _MIDDLE + away / abs(away).max() * dice.uniform(116, 155)
            if self._chance(0.4):
                sprite = self._props.hands[Hand.OPEN].pick(dice).cut_out
        bare = scene.picture.copy()
        sprite.paste(scene.picture, at, turned(heading))
        covered = cv2.absdiff(bare, scene.picture).max(2) > 0
        scene.coins = [c for c in scene.coins if not under(covered, c)]
        scene.palm = tuple(at)
        return scene

    def _hand(self, hand: Hand) -> tuple[Scene, float]:
        """A scene with an empty hand in it, and the radius of its palm."""
        dice, photo = self._dice, self._props.hands[hand].pick(self._dice)
        at = _MIDDLE + dice.normal(0, 28, 2).clip(-80, 80)
        scale, reach, sprite = dice.uniform(0.68, 1.35), photo.palm_radius_px, photo.cut_out
        if self._chance(0.4):
            picture = self._warp(photo.picture, any_way_up(dice, scale), photo.palm, at)
            return self._new(picture, hand, tuple(at)), reach * scale
        scene = self._new(self._background(), hand, tuple(at))
        if self._chance(0.12):
            litter(dice, self._drawn, scene, lookalikes=False)
        drawn = self._chance(0.4)
        if drawn:
            palm_down = hand is Hand.CLOSED and self._chance(0.16)
            sprite = pick(dice, self._drawn.backs if palm_down else self._drawn.hands[hand])
            scale, reach = dice.uniform(0.65, 1.25), 60.0
        elif self._chance(0.6):
            sprite = self._reskin(sprite)
        shape = any_way_up(dice, scale)
        shadow = tuple(scene.sun * dice.uniform(1, 9))
        sprite.paste(scene.picture, at, shape, shadow=shadow, darkness=dice.uniform(0, 0.6))
        if drawn and self._chance(0.3):
            watch = pick(dice, self._drawn.watches)
            watch.paste(scene.picture, at + shape @ (0, dice.uniform(85, 120)), shape * 1.5)
        if self._chance(0.15):
            band = (shape @ np.diag([0.45, 0.14]), (dice.uniform(-45, 45), -85))
            pick(dice, self._drawn.rings).paste(scene.picture, at + shape @ band[1], band[0])
        return scene, reach * scale

    def _reskin(self, hand: Sprite) -> Sprite:
        x, y = map(int, hand.anchor)
        own = hand.pixels[max(y - 20, 0) : y + 20, max(x - 20, 0) : x + 20, :3].mean((0, 1))
        gains = np.array(pick(self._dice, SKIN_TONES)) * self._dice.uniform(0.7, 1.1) / (own + 1)
        return hand.dyed(gains.clip(0.2, 1.6))

    def _background(self) -> Picture:
        dice = self._dice
        kind = dice.random()
        top = pick(dice, self._drawn.textures if kind < 0.72 else self._drawn.surfaces)
        if kind < 0.3:
            top = self._props.tops.pick(dice)
        middle = np.array(top.shape[1::-1]) * dice.uniform(0.3, 0.7, 2)
        shape = any_way_up(dice, dice.uniform(0.66, 1.6))
        picture = self._warp(top, shape, middle, _MIDDLE, cv2.BORDER_REFLECT)
        if self._chance(0.1):
            doodle(dice, picture)
        if self._chance(0.27):
            art = artwork(int(dice.integers(SEATS)) + 1, 2)
            art = tint(
                art, dice.uniform(0.6, 1.2), dice.choice([0, 0.6, 1, 1]), dice.uniform(0, 30)
            )
            shape = turned(
                dice.integers(4) * np.pi / 2 + dice.normal(0, 0.02), dice.uniform(0.72, 0.78)
            )
            at = _MIDDLE + dice.normal(0, dice.choice([2, 35]), 2)
            Sprite(cv2.cvtColor(art, cv2.COLOR_BGR2BGRA), (170, 170)).paste(picture, at, shape)
        return picture

    def _warp(
        self,
        picture: Picture,
        shape: Floats,
        anchor: Point | Floats,
        at: Floats,
        border: int = cv2.BORDER_REPLICATE,
    ) -> Picture:
        if np.linalg.norm(shape[0]) < 0.65:
            picture = cv2.GaussianBlur(picture, (3, 3), 0.7)
        matrix = np.column_stack([shape, at - shape @ anchor])
        return cv2.warpAffine(picture, matrix, (CROP_PX, CROP_PX), borderMode=border)

    def _coin_radius(self) -> float:
        return float(np.clip(np.exp(self._dice.normal(np.log(19.5), 0.24)), 11.5, 33))

    def _chance(self, share: float) -> bool:
        return self._dice.random() < share
