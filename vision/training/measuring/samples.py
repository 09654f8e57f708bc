"""Crops with known answers, for measuring and calibrating."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Picture
from spoof_vision.counting.network import HandShape
from spoof_vision.draw.sprite import turned
from spoof_vision.pads.design import CROP_PX
from spoof_vision.reading import MOST_THAT_COUNT, Reading, State
from training.collage import degrade
from training.collage.occlusion import Circle
from training.collage.stills import Still, load_shards
from training.photos import Photo

CLUTTER, BACK = "clutter", "back"
HALF_OPEN = "half open"
_ALL_BUT_HIDDEN = 0.15


@dataclass(frozen=True)
class Sample:
    """One crop, and the right answer."""

    name: str
    group: str
    crop: Picture
    state: str
    coins: int
    circles: tuple[Circle, ...] = ()  # where the coins are, if that is known
    least_showing: float = 1.0
    tone: int | None = None
    showing: str = ""  # the way that the hand was shown, where its label says

    @property
    def scored(self) -> bool:
        """Clutter and the back of a hand have no right count; they can only be got wrong."""
        return self.state not in (CLUTTER, BACK)

    @property
    def hides_a_coin(self) -> bool:
        return self.least_showing < _ALL_BUT_HIDDEN

    def taken_from(self, reading: Reading) -> bool:
        """Whether the table would take the right hand with no key."""
        return reading.complete() and self.right(reading)

    def misled_by(self, reading: Reading) -> bool:
        """Whether the table would take a wrong hand with no key."""
        return reading.complete() and not self.right(reading)

    def right(self, reading: Reading) -> bool:
        coins = min(self.coins, MOST_THAT_COUNT)
        if self.state == CLUTTER:
            return reading.state is State.BARE
        if self.group == HALF_OPEN and reading.shows_a_hand:
            return reading.answer[1] == coins
        if self.state in (BACK, State.FIST):
            return reading.state is State.FIST
        return reading.answer == (self.state, coins)


def as_taken(photos: Sequence[Photo]) -> list[Sample]:
    """Photographs that are already one pad each."""
    return [*map(_as_taken, photos)]


def _as_taken(photo: Photo) -> Sample:
    sample = Sample(photo.name, photo.source, _one_pad(photo.picture), photo.state, photo.coins)
    showing = f"placed, {photo.light}" if photo.source == "placed" else photo.light and photo.source
    return replace(sample, least_showing=photo.least_showing, tone=photo.tone, showing=showing)


def cropped(photos: Sequence[Photo], dice: Generator, each: int = 2) -> list[Sample]:
    """Hands and clutter as they are, and coins at the table's scale in crops that cut none."""
    crops = [crop for photo in photos if photo.circles for crop in _crops(photo, dice, each)]
    whole = [photo for photo in photos if not photo.circles]
    # A pill in a palm leaves the palm without a coin in it.
    held = [replace(p, state=State.PALM) if p.in_hand and p.state == CLUTTER else p for p in whole]
    return as_taken(held) + crops


def held_out_simulated(work: Path, dice: Generator) -> list[Sample]:
    """From `training.render`."""
    stills = load_shards(work / "held-out-hands") + load_shards(work / "held-out-opened")
    return [_from_still(still, dice) for still in stills]


def _from_still(still: Still, dice: Generator) -> Sample:
    spare = (len(still.picture) - CROP_PX) // 2
    crop = degrade.filmed(dice, still.picture[spare : spare + CROP_PX, spare : spare + CROP_PX])
    shown = State.COINS if still.coins else State.PALM
    closed = BACK if still.kind == "back of the hand" else State.FIST
    state = shown if still.hand in (HandShape.OPEN, HandShape.NONE) else closed
    group = HALF_OPEN if still.hand is HandShape.PARTIAL else still.kind
    least = min(still.showing, default=1.0) if state is shown else 1.0
    return Sample("", group, crop, state, len(still.coins), (), least, still.tone)


def _turn(dice: Generator, crop: Picture) -> Picture:
    return np.ascontiguousarray(np.rot90(crop, int(dice.integers(1, 4))))


SPOILERS: dict[str, Callable[[Generator, Picture], Picture]] = {
    "turned": _turn,
    "mirrored": lambda _, crop: cv2.flip(crop, 1),
    "dimmed to a quarter": lambda _, crop: degrade.tint(crop, 0.25),
    "tinted": lambda dice, crop: degrade.tint(crop, dice.permutation([0.6, 0.9, 1.2])),
    "blurred (sigma 2 px)": lambda _, crop: cv2.GaussianBlur(crop, (0, 0), 2),
    "noisy (sigma 15)": lambda dice, crop: degrade.noisy(dice, crop, 15),
    "JPEG quality 12": lambda _, crop: degrade.compressed(crop, 12),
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
