"""Labelled crops to learn from: photographs, collages of them, and drawings."""

from collections.abc import Callable, Iterable

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture, Point
from spoof_vision.counting.network import HandShape
from spoof_vision.draw.hands import SKIN_TONES
from spoof_vision.draw.sprite import Sprite, turned
from spoof_vision.pads.design import CROP_PX, artwork
from spoof_vision.reading import SHARED_PAD
from training.collage.cutouts import BySource, Cutouts, HandPhoto, any_way_up, pick
from training.collage.degrade import degrade, tint
from training.collage.lamps import reflect_lamps
from training.collage.lay_clutter import drop, lay_clutter
from training.collage.lay_coins import CoinLayer
from training.collage.lay_heaps import HeapLayer
from training.collage.occlusion import Circle
from training.collage.scene import Example, nearer, under
from training.collage.stills import Simulated, Still
from training.collage.surfaces import doodle

_MIDDLE = np.full(2, CROP_PX / 2)
_USUAL_PALM_PX = 60  # its radius
_LINE_UP = _MIDDLE + 84 * np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])


class SceneMaker:
    """Makes one random scene after another."""

    def __init__(self, cutouts: Cutouts, simulated: Simulated, dice: Generator) -> None:
        self._cutouts, self._simulated, self._dice = cutouts, simulated, dice
        self._drawn = cutouts.drawn
        self._coins = CoinLayer(cutouts, dice)
        self._heaps = HeapLayer(simulated.layouts, cutouts.british, cutouts.faces, dice)
        self._holding = [still for still in simulated.hands if still.coins]
        self._empty = [s for s in simulated.hands if s.hand is HandShape.OPEN and not s.coins]

    def scene(self) -> Example:
        """For the network that sees a whole pad."""
        return self._one_of(
            (0.16, self._coin_photo),
            (0.04, self._clutter_photo),
            (0.1, self._on_surface),
            (0.02, self._line_up),
            (0.14, self._open_hand),
            (0.1, self._fist),
            (0.12, lambda: self._palm()[0]),
            (0.11, self._back),
            (0.02, self._partial),
            (0.18, lambda: self._traced(pick(self._dice, self._simulated.hands))),
            (0.01, self._tray),
        )

    def scene_of_heaps(self) -> Example:
        """For the network that counts a heap. Trays and line-ups give up to nine heaps each."""
        return self._one_of(
            (0.33, self._coin_photo),
            (0.06, self._clutter_photo),
            (0.14, self._on_surface),
            (0.14, self._line_up),
            (0.05, self._open_hand),
            (0.02, self._fist),
            (0.16, lambda: self._traced(pick(self._dice, self._holding))),
            (0.1, self._tray),
        )

    def _one_of(self, *makers: tuple[float, Callable[[], Example]]) -> Example:
        shares, makes = zip(*makers, strict=True)
        scene: Example = makes[self._dice.choice(len(makes), p=shares)]()
        if scene.hand is HandShape.NONE and self._chance(0.2):
            reflect_lamps(self._dice, scene)
        scene.picture = degrade(self._dice, scene.picture, 0.35 if self._chance(0.5) else 1)
        return scene

    def _new(
        self, picture: Picture, hand: HandShape = HandShape.NONE, palm: Point | None = None
    ) -> Example:
        hard_shadow = self._dice.uniform(0.25, 0.85) if self._chance(0.25) else 0
        return Example(picture, hand, palm, sun=self._dice.normal(0, 1, 2), hard_shadow=hard_shadow)

    def _coin_photo(self) -> Example:
        dice, photo = self._dice, self._cutouts.coin_photos.pick(self._dice)
        x, y, radius = pick(dice, photo.circles)
        scale = self._coin_radius() / radius
        shape = any_way_up(dice, scale, squash=0.85)
        at = _MIDDLE + dice.uniform(-1, 1, 2) * (45 if photo.in_hand else 95)
        scene = self._new(self._warp(photo.picture, shape, (x, y), at))
        for *centre, size in photo.circles:
            across, down = shape @ np.subtract(centre, (x, y)) + at
            scene.note_coin(across, down, size * scale * 0.95)
        if photo.in_hand:
            scene.hand = HandShape.OPEN
            self._coins.scatter(scene, dice.choice([0, 0, 1, 2]), at, 40, 30 * scale)
        elif self._chance(0.45):
            lay_clutter(dice, self._drawn, scene)
        return scene

    def _on_surface(self) -> Example:
        dice, scene = self._dice, self._new(self._background())
        if self._chance(0.55):
            lay_clutter(dice, self._drawn, scene)
        count = dice.choice([0, 1, 2, 3, 4, 7], p=(0.25, 0.15, 0.2, 0.2, 0.1, 0.1))
        middle = _MIDDLE + dice.normal(0, 20, 2)
        if count and self._chance(0.25):
            self._heaps.lay(scene, middle, self._coin_radius() / 12, in_palm=False)
        else:
            self._coins.scatter(scene, count, middle, dice.uniform(35, 110), self._coin_radius())
        return scene

    def _clutter_photo(self) -> Example:
        dice, photo = self._dice, self._cutouts.clutter_photos.pick(self._dice)
        size = np.array(photo.picture.shape[1::-1])
        *middle, radius = pick(dice, photo.things or [(*size * dice.uniform(0.3, 0.7, 2), 25)])
        scale = float(np.clip(self._coin_radius() / radius, 0.55, 1.8))
        shape, at = any_way_up(dice, scale, squash=0.9), _MIDDLE + dice.uniform(-70, 70, 2)
        picture = self._warp(photo.picture, shape, np.array(middle), at)
        scene = self._new(picture)
        things = _moved(photo.things, shape, at - shape @ middle, scale)
        things = [thing for thing in things if min(thing[:2]) > 0 and max(thing[:2]) < CROP_PX]
        things.sort(key=lambda thing: np.hypot(*(at - thing[:2])))
        scene.clutter += things
        if self._chance(0.25):
            self._coins.scatter(scene, int(dice.integers(1, 4)), _MIDDLE, 100, self._coin_radius())
            scene.clutter = [t for t in scene.clutter if not nearer(t, scene.coins, 1)]
        return scene

    def _traced(self, still: Still) -> Example:
        """A path-traced hand, turned any way, and often cut out and laid on a real table."""
        dice, scale = self._dice, self._dice.uniform(0.72, 1.15)
        shape, at = any_way_up(dice, scale, squash=0.92), _MIDDLE + dice.normal(0, 18, 2)
        scene = self._new(self._background() if (cut := self._chance(0.4)) else still.picture)
        if cut:
            hand = Sprite.cut(still.picture, _faded(still.above_table), tuple(_MIDDLE))
            shadow = tuple(scene.sun * dice.uniform(1, 7))
            hand.paste(scene.picture, at, shape, shadow=shadow, darkness=dice.uniform(0, 0.5))
        else:
            scene.picture = self._warp(still.picture, shape, _MIDDLE, at)
        shift = at - shape @ _MIDDLE
        scene.hand, scene.palm = still.hand, tuple(shape @ np.array(still.palm) + shift)
        scene.note_heap(_moved(still.coins, shape, shift, scale * 0.97), still.showing)
        return scene

    def _tray(self) -> Example:
        still = pick(self._dice, self._simulated.trays)
        scene = self._new(
            still.picture, HandShape.OPEN if "palms" in still.kind else HandShape.NONE
        )
        scene.note_heap(still.coins, still.showing)
        return scene

    def _line_up(self) -> Example:
        """Heaps side by side: they are too rare elsewhere to tell apart."""
        dice, kind = self._dice, self._dice.random()
        if kind < 0.3:
            photo = self._cutouts.palms.pick(dice)
            shape = any_way_up(dice, dice.uniform(100, 150) / photo.palm_radius_px)
            scene = self._new(self._warp(photo.picture, shape, photo.palm, _MIDDLE), HandShape.OPEN)
        elif kind < 0.45:
            scene = self._traced(pick(dice, self._empty))
        else:
            scene = self._new(self._background())
        for at in _LINE_UP + dice.uniform(-6, 6, _LINE_UP.shape):
            in_palm = self._chance(0.9 if scene.hand is HandShape.OPEN else 0.6)
            self._heaps.lay(scene, at, dice.uniform(1.35, 1.85), in_palm=in_palm)
        return scene

    def _open_hand(self) -> Example:
        dice = self._dice
        scene, reach = self._palm()
        assert scene.palm
        before = scene.picture.copy()
        count = dice.choice([0, 1, 2, 3, 4, 6], p=(0.1, 0.28, 0.27, 0.28, 0.05, 0.02))
        radius = float(np.clip(reach * dice.uniform(0.24, 0.45), 12, 29))
        if count and self._chance(0.5):
            self._heaps.lay(scene, scene.palm + dice.normal(0, 10, 2), radius / 12, in_palm=True)
        elif count == 3 and self._chance(0.3):
            self._coins.bridge(scene, scene.palm + dice.normal(0, 10, 2), radius)
        else:
            self._coins.scatter(
                scene, count, np.array(scene.palm), reach * dice.uniform(0.6, 1.2), radius
            )
        if scene.coins and not scene.stacks and self._chance(0.2):
            self._coins.tuck(scene, before)
        if self._chance(0.04):
            drop(dice, scene, self._drawn.snacks, scene.palm + dice.normal(0, 25, 2), radius)
        return scene

    def _palm(self) -> tuple[Example, float]:
        return self._hand(HandShape.OPEN, self._cutouts.palms, self._drawn.hands[HandShape.OPEN])

    def _back(self) -> Example:
        return self._hand(HandShape.CLOSED, self._cutouts.backs, self._drawn.backs)[0]

    def _fist(self) -> Example:
        scene, _ = self._hand(
            HandShape.CLOSED, self._cutouts.fists, self._drawn.hands[HandShape.CLOSED]
        )
        if scene.palm and self._chance(0.05):
            beside = scene.palm + turned(self._dice.uniform(0, 7)) @ (95, 0)
            self._coins.scatter(scene, 1, beside, 10, self._coin_radius())
        return scene

    def _partial(self) -> Example:
        """A hand half open, an arm across the pad, or a palm partly out of the crop."""
        dice, scene = self._dice, self._new(self._background(), HandShape.PARTIAL)
        if self._chance(0.25):
            at, shape = _MIDDLE + dice.normal(0, 20, 2), any_way_up(dice, dice.uniform(0.8, 1.2))
            scene.palm = tuple(at)
            pick(dice, self._drawn.hands[HandShape.PARTIAL]).paste(scene.picture, scene.palm, shape)
            self._coins.scatter(scene, dice.choice(3), at + shape @ (0, 20), 30, 18)
            return scene
        self._coins.scatter(scene, dice.choice([0, 0, 1, 2]), _MIDDLE, 90, self._coin_radius())
        sprite = pick(dice, self._drawn.hands[pick(dice, (HandShape.OPEN, HandShape.CLOSED))])
        heading = dice.uniform(0, 2 * np.pi)
        ahead = turned(heading) @ (0, -1)
        if self._chance(0.4):
            at = _MIDDLE + ahead * dice.uniform(210, 270) + dice.normal(0, 20, 2)
        else:
            away = turned(dice.uniform(0, 2 * np.pi)) @ (1, 0)
            at = _MIDDLE + away / abs(away).max() * dice.uniform(116, 155)
            if self._chance(0.4):
                sprite = self._cutouts.palms.pick(dice).cut_out
        bare = scene.picture.copy()
        sprite.paste(scene.picture, at, turned(heading))
        covered = cv2.absdiff(bare, scene.picture).max(2) > 0
        scene.coins = [c for c in scene.coins if not under(covered, c)]
        scene.held = [(c, shown) for c, shown in scene.held if not under(covered, c)]
        scene.palm = tuple(at)
        return scene

    def _hand(
        self, hand: HandShape, photos: BySource[HandPhoto], drawings: list[Sprite]
    ) -> tuple[Example, float]:
        """A scene with an empty hand in it, and the radius of its palm."""
        dice, photo = self._dice, photos.pick(self._dice)
        at = _MIDDLE + dice.normal(0, 24, 2).clip(-70, 70)
        reach, sprite = photo.palm_radius_px, photo.cut_out
        # The backs were photographed from nearer than the palms, which must not give them away.
        scale = dice.uniform(0.7, 1.35) * float(np.clip(_USUAL_PALM_PX / reach, 0.7, 1.2))
        if self._chance(0.4):
            picture = self._warp(photo.picture, any_way_up(dice, scale, 0.72), photo.palm, at)
            return self._new(picture, hand, tuple(at)), reach * scale
        scene = self._new(self._background(), hand, tuple(at))
        if self._chance(0.12):
            lay_clutter(dice, self._drawn, scene)
        if drawn := self._chance(0.17):
            sprite, scale, reach = pick(dice, drawings), dice.uniform(0.65, 1.25), 60.0
        elif self._chance(0.6):
            sprite = self._reskin(sprite)
        shape = any_way_up(dice, scale, 0.72)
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
            top = self._cutouts.tops.pick(dice)
        middle = np.array(top.shape[1::-1]) * dice.uniform(0.3, 0.7, 2)
        shape = any_way_up(dice, dice.uniform(0.66, 1.6))
        picture = self._warp(top, shape, middle, _MIDDLE, cv2.BORDER_REFLECT)
        if self._chance(0.1):
            doodle(dice, picture)
        if self._chance(0.33):
            art = artwork(int(dice.integers(1, SHARED_PAD)), 2, plain=self._chance(0.4))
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


def _moved(circles: Iterable[Circle], shape: Floats, shift: Floats, scale: float) -> list[Circle]:
    centres = ((shape @ (x, y) + shift, radius) for x, y, radius in circles)
    return [(x, y, radius * scale) for (x, y), radius in centres]


def _faded(mask: Picture) -> Floats:
    """Softened, and fading where the picture ends, so that no straight cut gives a hand away."""
    soft = cv2.blur(cv2.copyMakeBorder(mask[5:-5, 5:-5], 5, 5, 5, 5, cv2.BORDER_CONSTANT), (2, 2))
    return np.asarray(soft / np.float32(255))
