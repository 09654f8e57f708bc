"""Crops with known answers, for measuring and calibrating."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Picture
from spoof_vision.draw.sprite import turned
from spoof_vision.pad import CROP_PX
from spoof_vision.reading import MOST_THAT_COUNT, Reading, State
from training import spoil
from training.photos import Photo
from training.pile import Circle

CLUTTER = "clutter"


@dataclass(frozen=True)
class Sample:
    name: str
    group: str
    crop: Picture
    state: str
    coins: int
    circles: tuple[Circle, ...] = ()  # where the coins are, if that is known

    @property
    def scored(self) -> bool:
        """Clutter has no right count; it can only be got wrong."""
        return self.state != CLUTTER

    def right(self, reading: Reading) -> bool:
        if not self.scored:
            return reading.state is State.BARE
        return reading.answer == (self.state, min(self.coins, MOST_THAT_COUNT))


def as_taken(photos: Sequence[Photo]) -> list[Sample]:
    """Photographs that are already one pad each."""
    return [Sample(p.name, p.source, _one_pad(p.picture), p.state, p.coins) for p in photos]


def cropped(photos: Sequence[Photo], dice: Generator, each: int = 2) -> list[Sample]:
    """Hands as they are, and coins at the table's scale in crops that cut none of them."""
    crops = [crop for photo in photos if photo.circles for crop in _crops(photo, dice, each)]
    return as_taken([photo for photo in photos if not photo.circles]) + crops


def _turn(dice: Generator, crop: Picture) -> Picture:
    return np.ascontiguousarray(np.rot90(crop, int(dice.integers(1, 4))))


SPOILERS: dict[str, Callable[[Generator, Picture], Picture]] = {
    "turned": _turn,
    "mirrored": lambda _, crop: cv2.flip(crop, 1),
    "dimmed to a quarter": lambda _, crop: spoil.tint(crop, 0.25),
    "tinted": lambda dice, crop: spoil.tint(crop, dice.permutation([0.6, 0.9, 1.2])),
    "blurred (sigma 2 px)": lambda _, crop: cv2.GaussianBlur(crop, (0, 0), 2),
    "noisy (sigma 15)": lambda dice, crop: spoil.noisy(dice, crop, 15),
    "JPEG quality 12": lambda _, crop: spoil.compressed(crop, 12),
}


def spoiled(samples: Sequence[Sample], dice: Generator) -> Iterator[Sample]:
    for how, spoiler in SPOILERS.items():
        for sample in samples:
            yield replace(sample, group=how, crop=spoiler(dice, sample.crop))


def _one_pad(picture: Picture) -> Picture:
    return cv2.resize(picture, (CROP_PX, CROP_PX), interpolation=cv2.INTER_AREA)


def _crops(photo: Photo, dice: Generator, wanted: int) -> Iterator[Sample]:
    circles = np.array(photo.circles)
    made = 0
    for _ in range(40):
        scale = dice.uniform(14, 25) / np.median(circles[:, 2])
        shape = turned(np.pi / 2 * dice.integers(4), scale)
        shift = dice.uniform(50, CROP_PX - 50, 2) - shape @ circles[dice.integers(len(circles)), :2]
        centres = circles[:, :2] @ shape.T + shift
        inside = np.minimum(centres, CROP_PX - centres).min(1) / (circles[:, 2] * scale)
        if (abs(inside) < 1).any():
            continue
        soft = cv2.GaussianBlur(photo.picture, (0, 0), 0.3 / scale)
        matrix = np.column_stack([shape, shift])
        crop = cv2.warpAffine(soft, matrix, (CROP_PX, CROP_PX), borderMode=cv2.BORDER_REPLICATE)
        seen = tuple(map(tuple, np.column_stack([centres, circles[:, 2] * scale])[inside > 0]))
        yield Sample(photo.name, photo.source, crop, State.COINS, len(seen), seen)
        if (made := made + 1) == wanted:
            return
