"""Everything that scenes are built from: cut out of the photographs, or drawn."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture, Point
from spoof_vision.counting.network import HandShape
from spoof_vision.draw.coins import COIN_PX, STERLING, draw_coin, outline, within
from spoof_vision.draw.hands import SKIN_TONES, Pose, draw_hand
from spoof_vision.draw.sprite import Sprite, grid, turned
from spoof_vision.pads.design import CROP_PX
from training.collage import clutter
from training.collage.coin_faces import BritishFaces
from training.collage.surfaces import surface
from training.photos import HAND_STATES, Photo

Thing = TypeVar("Thing")


class BySource(Generic[Thing]):
    """Things by source, picked so that a big source does not drown a small one."""

    def __init__(self, things: Iterable[tuple[str, Thing]]) -> None:
        sources: dict[str, list[Thing]] = defaultdict(list)
        for source, thing in things:
            sources[source].append(thing)
        self._sources = list(sources.values())
        self._bounds = np.cumsum([len(source) ** 0.4 for source in self._sources])

    def pick(self, dice: Generator) -> Thing:
        source = np.searchsorted(self._bounds, dice.uniform(0, self._bounds[-1]))
        return pick(dice, self._sources[int(source)])


def pick(dice: Generator, things: Sequence[Thing]) -> Thing:
    return things[int(dice.integers(len(things)))]


def any_way_up(dice: Generator, scale: float, squash: float = 0.8) -> Floats:
    """Any turn, either way round, a little foreshortened."""
    flattened = np.diag([dice.choice([-1, 1]), dice.uniform(squash, 1.03)])
    return np.asarray(turned(dice.uniform(0, 7), scale) @ flattened @ turned(dice.uniform(0, 7)))


@dataclass(frozen=True)
class HandPhoto:
    picture: Picture
    cut_out: Sprite  # anchored in the middle of the palm
    palm_radius_px: float

    @property
    def palm(self) -> Point:
        return self.cut_out.anchor


@dataclass(frozen=True)
class Drawings:
    hands: dict[HandShape, list[Sprite]]
    backs: list[Sprite]  # open hands, palm down
    coins: list[Sprite]  # with buttons and tokens, which count as coins
    snacks: list[Sprite]
    peas: list[Sprite]  # as round as a coin, so they must be laid smaller than any
    rings: list[Sprite]
    watches: list[Sprite]
    glasses: list[Sprite]
    surfaces: list[Picture]
    textures: Sequence[Picture]

    @classmethod
    def draw(cls, dice: Generator, textures: Sequence[Picture], each: int = 300) -> "Drawings":
        def swatch() -> Picture:
            texture, side = pick(dice, textures), int(dice.uniform(24, 128))
            middle = dice.uniform(side / 2, np.array(texture.shape[1::-1]) - side / 2)
            patch = cv2.getRectSubPix(texture, (side, side), middle.tolist())
            return cv2.resize(patch, (COIN_PX, COIN_PX), interpolation=cv2.INTER_AREA)

        def hand(curl: float, roll: float, pitch: float = 0.12) -> Sprite:
            pose = Pose(curl, roll, dice.normal(0, pitch))
            return draw_hand(dice, pose, pick(dice, SKIN_TONES))

        few, many = range(each // 4), range(each * 8)
        return cls(
            {
                HandShape.OPEN: [
                    hand(dice.uniform(0, 0.3), dice.normal(0, 0.25)) for _ in range(each)
                ],
                HandShape.CLOSED: [
                    hand(dice.uniform(0.85, 1.1), dice.uniform(-np.pi, np.pi), 0.35)
                    for _ in range(each)
                ],
                HandShape.PARTIAL: [
                    hand(dice.uniform(0.5, 0.72), dice.normal(0, 0.2)) for _ in few
                ],
            },
            [hand(dice.uniform(0, 0.15), dice.normal(np.pi, 0.15)) for _ in few],
            [draw_coin(dice, pick(dice, list(STERLING.values()))) for _ in range(each)]
            + [clutter.button(dice, None if n % 3 else swatch()) for n in range(each // 2)],
            [clutter.snack(dice, skin) for _ in many for skin in (None, swatch())]
            + [clutter.ball(dice, swatch(), dice.uniform(0.04, 0.12)) for _ in range(each * 4)]
            + [clutter.scrap(dice, swatch()) for _ in range(each * 2)],
            [clutter.ball(dice, swatch(), dice.uniform(0, 0.06)) for _ in range(each)],
            [clutter.ring(dice) for _ in few],
            [clutter.watch(dice) for _ in few],
            [clutter.glass(dice) for _ in few],
            [surface(dice) for _ in range(each * 2)],
            textures,
        )


class Cutouts:
    """The photographs, sorted by what they are good for, and the things cut out of them."""

    def __init__(self, photos: Sequence[Photo], masks: dict[str, Picture], drawn: Drawings) -> None:
        """`masks` holds each hand photograph's mask, under its `Photo.name`."""
        with_coins = [photo for photo in photos if photo.circles]
        self.drawn = drawn
        self.coin_photos = BySource((photo.source, photo) for photo in with_coins)
        self.faces = BySource((p.source, face) for p in with_coins for face in cut_faces(p))
        self.british = british_faces(photos)
        self.clutter_photos = BySource((p.source, p) for p in photos if p.state == "clutter")
        clean = [photo for photo in photos if not photo.in_hand and photo.state != "clutter"]
        self.tops = BySource((p.source, top) for p in clean for top in _tops(p, masks.get(p.name)))
        self.palms, self.fists, self.backs = (
            BySource((p.source, cut_hand(p, masks[p.name])) for p in photos if p.state == state)
            for state in HAND_STATES
        )


def british_faces(photos: Sequence[Photo]) -> BritishFaces:
    faces = [(p.source, face) for p in photos if p.circles for face in cut_faces(p)]
    return BritishFaces(
        (f for source, f in faces if source.startswith("uk-")), BySource(faces).pick
    )


def cut_hand(photo: Photo, mask: Picture) -> HandPhoto:
    picture = cv2.resize(photo.picture, (CROP_PX, CROP_PX), interpolation=cv2.INTER_AREA)
    depth = cv2.distanceTransform(np.pad(mask > 127, 1).astype(np.uint8), cv2.DIST_L2, 3)
    _, radius, _, (x, y) = cv2.minMaxLoc(cv2.GaussianBlur(depth, (0, 0), 5))
    # A wrist fades where the photograph ends, or its straight cut would give the hand away.
    across, down = grid(CROP_PX)
    fade = np.clip((1 - np.maximum(abs(across), abs(down))) * 14, 0, 1)
    return HandPhoto(picture, Sprite.cut(picture, mask / 255 * fade, (x - 1, y - 1)), radius)


def cut_faces(photo: Photo) -> Iterator[Sprite]:
    """Each coin that is whole and clear of the others, cut just inside its rim."""
    circles = np.array(photo.circles)
    height, width = photo.picture.shape[:2]
    for x, y, radius in circles[:0] if photo.in_hand else circles:
        gaps = np.hypot(*(circles[:, :2] - (x, y)).T) - 0.9 * (circles[:, 2] + radius)
        if (gaps < 0).sum() == 1 and radius < min(x, y, width - x, height - y):
            side = int(1.8 * radius)
            face = cv2.getRectSubPix(photo.picture, (side, side), (x, y))
            yield Sprite.cut(cv2.resize(face, (COIN_PX, COIN_PX)), within(outline()))


def _tops(photo: Photo, hand: Picture | None) -> Iterator[Picture]:
    """The biggest square of background with no coin or hand in it, if there is one."""
    free = np.ones(photo.picture.shape[:2], np.uint8)
    if hand is not None:
        free[cv2.resize(cv2.blur(hand, (21, 21)), free.shape[::-1]) > 0] = 0
    for x, y, radius in photo.circles:
        cv2.circle(free, (int(x), int(y)), int(radius * 1.3), (0,), cv2.FILLED)
    _, reach, _, middle = cv2.minMaxLoc(cv2.distanceTransform(np.pad(free, 1), cv2.DIST_C, 3))
    if 2 * reach >= (96 if hand is None else 64):
        yield cv2.getRectSubPix(photo.picture, (int(2 * reach) - 2,) * 2, middle)
