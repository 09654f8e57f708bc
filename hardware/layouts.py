"""Where everything stands on the table, and what the camera makes of it.

Millimetres, seen from above, from the spot under the lens; x runs along the table.
"""

from dataclasses import dataclass
from math import atan2, cos, degrees, hypot, radians, sin, tan

import cv2
import numpy as np

from spoof_vision.arrays import Floats
from spoof_vision.pads.design import COIN_PLACES_MM, PAD_MM

FIELD_DEGREES = (102, 67)  # Camera Module 3 Wide
SENSOR_PX = (2304, 1296)
FIVE_PENCE_MM = 18.0
RAISED_HAND_MM = 60

POD_MM = (91, 193, 62)  # wide, deep and tall enough for either kind, on its rubber feet
POD_GAP_MM = 45  # any nearer, and a pod on the camera's side would hide its pad's edge
REACH_MM = 340
POLE_MM = 30  # across, with its cables
FOOT_MM = (100, 64)  # across and tall, which takes in the clamps
LIGHT_RADIUS_MM = 80
SCREEN_MM = (540, 40)  # a 24-inch monitor: wide and thick
SCREEN_STAND_MM = (240, 180)
SCREEN_ABOVE_MM = 70  # from the table to the bottom of its picture


def oblong(width: float, depth: float) -> Floats:
    """Its corners, clockwise from the top left."""
    return np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) * (width / 2, depth / 2)


def disc(across: float) -> Floats:
    turns = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    return np.column_stack([np.cos(turns), np.sin(turns)]) * across / 2


@dataclass(frozen=True)
class Seat:
    pad_at: tuple[int, int]
    facing: tuple[int, int]

    def place(self, points: Floats) -> Floats:
        """From the player's own right and ahead, about the pad's middle."""
        x, y = self.facing
        return points @ np.array([(y, -x), (x, y)]) + self.pad_at

    @property
    def pad(self) -> Floats:
        return self.place(oblong(PAD_MM, PAD_MM))

    @property
    def squares(self) -> Floats:
        """The middle of each place for a coin."""
        return self.place(np.subtract(COIN_PLACES_MM, PAD_MM / 2) * (1, -1))


@dataclass(frozen=True)
class Layout:
    table: tuple[int, int]
    seats: tuple[Seat, ...]  # clockwise, from seat 1
    screen_at: int | None = None  # along the table, unless it stands on the floor
    swivel_degrees: int = 29  # of the arm, clockwise from straight across the table
    height: int = 600

    @property
    def foot_at(self) -> Floats:
        swivel = radians(self.swivel_degrees)
        return REACH_MM * np.array([sin(swivel), cos(swivel)])

    @property
    def foot(self) -> Floats:
        return disc(FOOT_MM[0]) + self.foot_at

    def pod(self, seat: Seat) -> Floats:
        """To the right of the pad, with its front on the table's edge."""
        width, depth, _ = POD_MM
        to_edge = np.abs(seat.facing) @ (np.divide(self.table, 2) - np.abs(seat.pad_at))
        middle = (PAD_MM / 2 + POD_GAP_MM + width / 2, depth / 2 - to_edge)
        return seat.place(oblong(width, depth) + middle)

    @property
    def screen(self) -> list[Floats]:
        """Its stand and its picture, if they are on the table."""
        if self.screen_at is None:
            return []
        stand = oblong(*SCREEN_STAND_MM[::-1]) + np.array([self.screen_at - 30, 0])
        return [stand, oblong(*SCREEN_MM[::-1]) + np.array([self.screen_at, 0])]

    def view(self, above: float = 0) -> Floats:
        """The length and width that the camera takes in, this far above the table."""
        return np.array([2 * (self.height - above) * tan(radians(d / 2)) for d in FIELD_DEGREES])

    @property
    def px_per_mm(self) -> float:
        return float(min(SENSOR_PX / self.view()))

    def margin(self, above: float = 0) -> float:
        """From the outermost pad to the edge of the view."""
        return float(min((self.view(above) / 2 - np.abs(seat.pad)).min() for seat in self.seats))

    @property
    def hidden(self) -> list[Floats]:
        """The patches of table that the pods and the mast keep from the camera."""
        pole = disc(POLE_MM) + self.foot_at
        things = [(self.pod(seat), POD_MM[2]) for seat in self.seats]
        # The pole's top is level with the lens, so what it hides has no end: this is far enough.
        things += [(self.foot, FOOT_MM[1]), (pole, 0.75 * self.height)]
        return [
            _hull(np.vstack([plan, plan * self.height / (self.height - tall)]))
            for plan, tall in things
        ]

    @property
    def dimmest_square(self) -> float:
        """Its share of the light that the mast gives the middle of the table."""
        furthest = max(hypot(*square) for seat in self.seats for square in seat.squares)
        return cos(atan2(furthest, self.height)) ** 4

    @property
    def glare_tilt_degrees(self) -> float:
        """How far any part of a pad must tip before it mirrors the light into the lens."""
        nearest = min(
            hypot(*np.maximum(np.abs(seat.pad_at) - PAD_MM / 2, 0)) for seat in self.seats
        )
        to_lens, to_light = (atan2(nearest - r, self.height) for r in (0, LIGHT_RADIUS_MM))
        return degrees(to_lens + to_light) / 2


def _hull(points: Floats) -> Floats:
    return cv2.convexHull(points.astype(np.float32)).reshape(-1, 2)


_FAR = tuple(Seat((x, 250), (0, -1)) for x in (-450, 0, 450))
_NEAR = tuple(Seat((x, -250), (0, 1)) for x in (450, 0, -450))
_NEAR_BUT_CLEAR_OF_THE_SCREEN = tuple(Seat((x, -250), (0, 1)) for x in (400, -50, -500))
_RIGHT, _LEFT = Seat((565, 0), (-1, 0)), Seat((-565, 0), (1, 0))

LAYOUTS = {
    "six_seats": Layout((1500, 700), (*_FAR, *_NEAR_BUT_CLEAR_OF_THE_SCREEN), screen_at=685),
    "eight_seats": Layout((1500, 700), (*_FAR, _RIGHT, *_NEAR, _LEFT)),
}
