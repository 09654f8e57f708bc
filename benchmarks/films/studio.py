"""Makes the frames of a collage: two rows of pads, each in a patch of the frame to itself."""

import math
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.films.things import Thing, Where
from spoof_vision.arrays import Floats, Picture
from spoof_vision.draw.sprite import Sprite, mottle, turned
from spoof_vision.pads.design import PAD_MM, artwork

_PATCH_PX = (368, 344)
_LENS_MM = 600.0  # above the table
_ART_PX_PER_MM = 2
_TREMOR_MM = 0.25
_TREMORS = 4  # few, so that a hand which is held still is painted only so many times
_NOISE = 2.5
_SPARE_ROWS = 256


class Sensor:
    """Adds noise to frames of one size, from a stock that is made once."""

    def __init__(self, dice: Generator, shape: tuple[int, ...]) -> None:
        self._dice, self._stock = dice, _noise(shape)

    def read(self, picture: Picture) -> Picture:
        more, less = (self._stock[row:][: len(picture)] for row in self._rows())
        return cv2.subtract(cv2.add(picture, more), less)

    def _rows(self) -> list[int]:
        return [int(row) for row in self._dice.choice(_SPARE_ROWS, 2, replace=False)]


@cache
def _noise(shape: tuple[int, ...]) -> Picture:
    """One uniform number less another is near enough normal."""
    size = (shape[0] + _SPARE_ROWS, *shape[1:])
    return np.random.default_rng(0).integers(0, round(_NOISE * math.sqrt(6)), size, np.uint8)


class Pad:
    """One seat's patch of the table, and the things that are in it."""

    def __init__(self, seat: int, heading: float, wood: Picture) -> None:
        self.things: list[Thing] = []
        self.slid = Where(0, 0)
        self.reflection: Thing | None = None
        self.heading, self.wood = heading, wood
        # Ink is never black and paper never white.
        printed = cv2.convertScaleAbs(artwork(seat, _ART_PX_PER_MM), alpha=0.8, beta=20)
        self.print = Sprite(cv2.cvtColor(printed, cv2.COLOR_BGR2BGRA), (-0.5, -0.5))


class Studio:
    """The pads, the light and the camera may all be changed between frames."""

    def __init__(self, dice: Generator, seats: int) -> None:
        self.light = (1.0, 1.0, 1.0)
        self.flicker = 0.0  # the share of the light that the darkest band loses
        self.knocked_px = (0.0, 0.0)
        self._dice, self._across = dice, math.ceil(seats / 2)
        self._px_per_mm = dice.uniform(1.3, 1.5)
        self._slant = turned(dice.uniform(0, 7)) @ (dice.uniform(0.2, 1.6), 0)  # of the shadows
        self._shade = dice.uniform(0.25, 0.6)
        self._tremors = dice.normal(0, _TREMOR_MM, (_TREMORS, 2)).tolist()
        self._band_px = dice.uniform(120, 400)
        width, height = _PATCH_PX
        self._clean = np.zeros((2 * height, self._across * width, 3), np.uint8)
        self._sensor = Sensor(dice, self._clean.shape)
        grain = mottle(dice, (height // 4, 12), 2.5) + mottle(dice, (height // 4, 12), 14)
        oak = np.array([44, 76, 118]) * dice.uniform(0.5, 1.6) * (1 + 0.07 * grain[..., None])
        wood = cv2.resize(oak.clip(0, 255).astype(np.uint8), _PATCH_PX)
        self.pads = {
            seat: Pad(seat, np.pi * (seat <= self._across) + dice.normal(0, 0.03), wood)
            for seat in range(1, seats + 1)
        }
        self._bare: dict[int, tuple[object, Picture]] = {}
        self._painted: dict[int, dict[object, Picture]] = {seat: {} for seat in self.pads}

    def frame(self, now: float) -> Picture:
        for seat in self.pads:
            self._patch(self._clean, seat)[:] = self._painting(seat, now)
        return self._sensor.read(self._flickering(now) if self.flicker else self._clean)

    def view_of(self, frame: Picture, seat: int) -> Picture:
        """One pad's part of a frame, with its player at the bottom."""
        return np.rot90(self._patch(frame, seat), 2 * (seat <= self._across))

    def _patch(self, frame: Picture, seat: int) -> Picture:
        (row, column), (width, height) = divmod(seat - 1, self._across), _PATCH_PX
        return frame[row * height :, column * width :][:height, :width]

    def _flickering(self, now: float) -> Picture:
        rows = np.arange(len(self._clean))
        bands = 1 - self.flicker * (1 + np.sin(2 * np.pi * (rows / self._band_px + 1.7 * now))) / 2
        gains = cv2.repeat((255 * bands).astype(np.uint8)[:, None], 1, self._clean[0].size)
        return cv2.multiply(self._clean, gains.reshape(self._clean.shape), scale=1 / 255)

    def _painting(self, seat: int, now: float) -> Picture:
        pad, painted = self.pads[seat], self._painted[seat]
        tremor = self._tremors[self._dice.integers(_TREMORS)]
        things = sorted(pad.things, key=lambda thing: thing.at(now).above_mm + thing.thick_mm)
        placed = [each for thing in things for each in thing.placed(now, tremor)]
        lie = (pad.slid, self.knocked_px, pad.reflection)
        look = (lie, self.light, *((thing, id(thing.sprite), where) for thing, where in placed))
        if look not in painted:
            if self._bare.get(seat, (None,))[0] != lie:
                self._bare[seat] = lie, self._bare_pad(pad)
            picture = self._bare[seat][1].copy()
            for thing, where in placed:
                self._paste(picture, pad, thing, where)
            if len(painted) > 2 * _TREMORS:
                del painted[next(iter(painted))]
            lit = cv2.transform(picture, np.diag(self.light))
            painted[look] = cv2.GaussianBlur(lit, (3, 3), 0.55)
        return painted[look]

    def _bare_pad(self, pad: Pad) -> Picture:
        picture = pad.wood.copy()
        for thing in (Thing(pad.print, 1 / _ART_PX_PER_MM, Where(0, 0)), pad.reflection):
            if thing:
                self._paste(picture, pad, thing, thing.where)
        return picture

    def _paste(self, picture: Picture, pad: Pad, thing: Thing, where: Where) -> None:
        axes: Floats = turned(pad.heading + pad.slid.turn, self._px_per_mm)
        off_middle = np.add(where[:2], pad.slid[:2]) - PAD_MM / 2
        at = axes @ off_middle + np.divide(_PATCH_PX, 2) + self.knocked_px
        nearer = _LENS_MM / (_LENS_MM - where.above_mm)
        # A hand's shadow is kept short, since a long one takes a while to paint.
        x, y = self._slant * self._px_per_mm * min(thing.thick_mm + where.above_mm / 4, 16)
        thing.sprite.paste(
            picture,
            at,
            axes @ turned(where.turn, thing.mm_per_px * nearer),
            shadow=(x, y),
            darkness=self._shade if thing.thick_mm else 0,
        )
