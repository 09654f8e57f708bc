"""The things that collages of pads are made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Picture
from spoof_vision.draw.coins import COIN_PX, STERLING, draw_coin, outline, within
from spoof_vision.draw.hands import SKIN_TONES, Pose, draw_hand
from spoof_vision.draw.sprite import Sprite, grid, mottle
from spoof_vision.pads.design import CROP_PX_PER_MM
from training.collage import clutter
from training.collage.coin_faces import remint
from training.collage.cutouts import BySource, british_faces, cut_faces, cut_hand, pick
from training.collage.lay_heaps import rimmed
from training.collage.layouts import THICKNESS_MM
from training.collage.stills import ARM_PX_PER_MM, Still, load_shards
from training.photos import Photo

_UPRIGHT = ("ankara-", "subhi-", "lee-", "parikshit-")  # sources whose fingers point upwards
_PALM_RADIUS_PX = 62


@dataclass(frozen=True)
class Arm:
    """A hand, anchored in the middle of its palm."""

    sprite: Sprite
    scale: float = 1.0  # that brings it to a crop's
    upright: bool = True
    has_a_wrist: bool = True


class Props:
    """Cut from photographs, drawn or path-traced."""

    def __init__(
        self,
        dice: Generator,
        photos: Sequence[Photo],
        masks: dict[str, Picture],
        textures: Sequence[Picture],
        work: Path,
    ) -> None:
        """`masks` holds each hand photograph's mask, under its `Photo.name`."""
        self.textures, self.photos = textures, [photo.picture for photo in photos]
        self.traced_pads: list[Still] = load_shards(work / "squares")
        self.traced_trays: list[Still] = load_shards(work / "discs")
        self.arms = (
            [_photographed(photo, masks[photo.name]) for photo in photos if photo.name in masks],
            [_traced(still) for still in load_shards(work / "arms")],
            [_drawn(dice) for _ in range(250)],
        )
        few = range(300)
        self.snacks = [clutter.snack(dice) for _ in range(1500)]
        self.snacks += [clutter.scrap(dice, self._swatch(dice)) for _ in few]
        self.watches = [clutter.watch(dice) for _ in few]
        glasses = [clutter.glass(dice) for _ in range(600)]
        self.glasses = [glass for glass in glasses if _opacity(glass) > 0.15]
        self.stains = [glass for glass in glasses if _opacity(glass) < 0.1]
        self.stains += [_stain(dice) for _ in few]
        self._faces = BySource((p.source, face) for p in photos for face in cut_faces(p))
        british = british_faces(photos)
        self._sterling = {
            kind: [rimmed(dice, british.pick(dice, kind), coin.sides) for _ in few]
            + [draw_coin(dice, coin) for _ in range(60)]
            for kind, coin in STERLING.items()
        }
        self._foreign = [remint(dice, self._faces.pick(dice)) for _ in range(3000)]
        self._foreign += [self._faces.pick(dice) for _ in range(2000)]
        self._buttons = [
            clutter.button(dice, None if n % 4 else self._swatch(dice)) for n in range(1500)
        ]

    def disc(self, dice: Generator) -> tuple[Sprite, float, float]:
        """A coin or a button, with its width and its thickness in millimetres."""
        kind, shelf = pick(dice, [*STERLING]), dice.random()
        if shelf < 0.13:
            return pick(dice, self._buttons), dice.uniform(13, 30), dice.uniform(1.2, 3.5)
        face = pick(dice, self._foreign if shelf < 0.55 else self._sterling[kind])
        # Metal mirrors the room, so one coin is black where the next is burnt to white.
        gleam = np.exp(dice.normal(0, 0.55 if dice.random() < 0.25 else 0.15))
        across_mm = STERLING[kind].across_mm * dice.normal(1, 0.03)
        return face.dyed(np.full(3, gleam)), across_mm, THICKNESS_MM[kind]

    def slab(self, dice: Generator) -> Sprite:
        """A phone, a beer mat, a packet or a sleeve."""
        colour = self._swatch(dice) if dice.random() < 0.5 else clutter.paint(dice) * dice.random()
        x, y = grid(COIN_PX)
        edge = ((x / dice.uniform(0.25, 1)) ** 12 + y**12) ** (1 / 12)
        return Sprite.cut(colour * np.ones((COIN_PX, COIN_PX, 1)), within(edge))

    def _swatch(self, dice: Generator) -> Picture:
        texture = pick(dice, self.textures)[:128, :128]
        return cv2.resize(texture, (COIN_PX, COIN_PX), interpolation=cv2.INTER_AREA)


def _photographed(photo: Photo, mask: Picture) -> Arm:
    hand = cut_hand(photo, mask)
    scale = float(np.clip(_PALM_RADIUS_PX / hand.palm_radius_px, 0.8, 1.5))
    return Arm(hand.cut_out, scale, photo.source.startswith(_UPRIGHT), has_a_wrist=False)


def _traced(still: Still) -> Arm:
    sprite = Sprite.cut(still.picture * 1.0, still.above_table / np.float32(255), still.palm)
    return Arm(sprite, CROP_PX_PER_MM / ARM_PX_PER_MM, has_a_wrist=False)


def _drawn(dice: Generator) -> Arm:
    roll = dice.normal(np.pi * dice.choice([0, 0.5, 1], p=(0.45, 0.1, 0.45)), 0.2)
    pose = Pose(dice.random() ** 2, roll, dice.normal(0, 0.15))
    return Arm(draw_hand(dice, pose, pick(dice, SKIN_TONES)))


def _stain(dice: Generator) -> Sprite:
    shape = (COIN_PX, COIN_PX)
    blot = within(outline() + 0.2 + mottle(dice, shape, 18) * dice.uniform(0.06, 0.2))
    colour = np.ones((*shape, 1)) * (20, 50, 80) * dice.uniform(0, 1.3)
    return Sprite.cut(colour, cv2.blur(blot, (3, 3)) * dice.uniform(0.08, 0.35))


def _opacity(sprite: Sprite) -> float:
    return float(sprite.pixels[..., 3].mean() / 255)
