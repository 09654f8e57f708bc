"""A whole table, as the camera above it sees it. Millimetres, from the middle of the table."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture, Point
from spoof_vision.draw.sprite import Sprite, mottle, turned
from spoof_vision.pads.design import OUTLINE_MM, PAD_MM, artwork

FRAME_PX = (2304, 1296)
_ART_PX_PER_MM = 2
_SIDE_MM, _END_MM = 245.0, 540.0


@dataclass(frozen=True)
class Lens:
    """By default a Camera Module 3 Wide, 600 mm up and a little askew."""

    height_mm: float = 600.0
    focal_px: float = 933.0
    tilt: tuple[float, float, float] = (0.05, -0.03, 0.01)  # radians about x, y and z
    barrel: float = -0.05

    def project(self, points: Floats, above_mm: float = 0.0) -> Floats:
        rays = np.insert(np.asarray(points, float), 2, self.height_mm - above_mm, axis=1)
        rays = rays @ cv2.Rodrigues(np.array(self.tilt))[0].T
        flat = rays[:, :2] / rays[:, 2:]
        bent = flat * (1 + self.barrel * (flat**2).sum(1, keepdims=True))
        return np.asarray(bent * self.focal_px + np.divide(FRAME_PX, 2))


@dataclass(frozen=True)
class Spot:
    """Where a pad lies, and which way its player faces."""

    x: float
    y: float
    heading: float

    def on_table(self, points: Floats | list[Point]) -> Floats:
        """From millimetres off the pad's middle, with y towards its player."""
        return np.asarray(np.asarray(points) @ turned(self.heading).T + (self.x, self.y))


@dataclass(frozen=True)
class Thing:
    sprite: Sprite
    seat: int
    at: Point  # off the middle of that seat's pad
    mm_per_px: float
    turn: float = 0.0
    above_mm: float = 0.0
    shadow_px: float = 1.5


def spots(seats: int) -> dict[int, Spot]:
    """Clockwise from the far left, round an oblong table."""
    ends = int(seats >= 6)
    along = math.ceil(seats / 2) - ends

    def side(count: int, way: int) -> list[Spot]:
        pitch = min(320, 840 / max(along - 1, 1))
        heading = math.pi if way > 0 else 0.0
        return [
            Spot(way * pitch * (n - (count - 1) / 2), -way * _SIDE_MM, heading)
            for n in range(count)
        ]

    right, left = [Spot(_END_MM, 0, -math.pi / 2)] * ends, [Spot(-_END_MM, 0, math.pi / 2)] * ends
    return dict(enumerate([*side(along, 1), *right, *side(seats - along - 2 * ends, -1), *left], 1))


class Overhead:
    """`lens` and `spots` may be changed between frames, to knock the camera or slide a pad."""

    def __init__(self, dice: Generator, seats: int) -> None:
        self.lens, self.spots = Lens(), spots(seats)
        grain = mottle(dice, (324, 36), 2.5) + mottle(dice, (324, 36), 14)
        oak = np.array([44, 76, 118], np.float32) * (1 + 0.07 * grain[..., None])
        self._wood = cv2.resize(oak.astype(np.uint8), FRAME_PX, interpolation=cv2.INTER_CUBIC)
        self._laid: tuple[object, Picture] = (None, self._wood)

    def frame(self, things: Iterable[Thing] = ()) -> Picture:
        """Things are painted in the order given."""
        frame = self._table().copy()
        for thing in things:
            spot = self.spots[thing.seat]
            axes = np.vstack([(0, 0), turned(thing.turn, thing.mm_per_px).T]) + thing.at
            at, *ends = self.lens.project(spot.on_table(axes), thing.above_mm)
            shadow = (thing.shadow_px, thing.shadow_px)
            thing.sprite.paste(frame, tuple(at), (ends - at).T, shadow=shadow, darkness=0.45)
        return frame

    def _table(self) -> Picture:
        arrangement = (self.lens, *self.spots.items())
        if self._laid[0] != arrangement:
            table = self._wood.copy()
            for seat, spot in self.spots.items():
                self._lay_pad(table, seat, spot)
            self._laid = (arrangement, table)
        return self._laid[1]

    def _lay_pad(self, table: Picture, seat: int, spot: Spot) -> None:
        corners = self.lens.project(spot.on_table(OUTLINE_MM - PAD_MM / 2))
        left, top = np.maximum(corners.min(0) - 2, 0).astype(int)
        right, bottom = np.maximum(corners.max(0) + 2, 0).astype(int)
        patch = table[top:bottom, left:right]
        if not patch.size:
            return
        to_patch = cv2.getPerspectiveTransform(
            OUTLINE_MM * _ART_PX_PER_MM - 0.5, (corners - (left, top)).astype(np.float32)
        )
        # Ink is never black and paper never white.
        printed = cv2.convertScaleAbs(artwork(seat, _ART_PX_PER_MM), alpha=0.8, beta=20)
        patch[:] = cv2.warpPerspective(
            printed, to_patch, patch.shape[1::-1], patch.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )
