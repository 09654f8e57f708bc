"""The table's colours and shapes: baize, oak, brass and cream."""

import math
from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]
Outline: TypeAlias = tuple[tuple[float, float], ...]

NIGHT = (20, 17, 15)
SLATE = (38, 35, 33)
ASH = (92, 86, 79)
MIST = (184, 176, 160)
CREAM = (250, 242, 222)
BRASS = (240, 190, 80)
DULL_BRASS = (204, 148, 52)
OAK = (104, 62, 32)
BAIZE = (18, 92, 62)
DARK_BAIZE = (13, 68, 47)
DEEP_BAIZE = (10, 54, 39)
PAD = (40, 112, 118)
FADED = (132, 176, 152)  # on deep baize
MINT = (140, 226, 170)
CLARET = (158, 30, 44)
DARK_CLARET = (123, 23, 34)

_SEAT_COLOURS = (
    (255, 122, 106),
    (104, 182, 255),
    (255, 214, 82),
    (196, 152, 255),
    (112, 222, 138),
    (255, 166, 72),
    (96, 224, 222),
    (255, 154, 206),
    (200, 228, 92),
    (214, 218, 228),
    (216, 176, 136),
    (156, 166, 255),
)


def _polygon(corners: int, turn: float = 0, dent: float = 1) -> Outline:
    """On the unit circle, first corner up; every other corner is pulled in to `dent`."""
    angles = (math.tau * (corner + turn) / corners for corner in range(corners))
    return tuple(
        (math.sin(angle) * dent ** (n % 2), -math.cos(angle) * dent ** (n % 2))
        for n, angle in enumerate(angles)
    )


DISC = _polygon(48)
ROSETTE = _polygon(32, dent=0.88)
_SEAT_SHAPES = (
    tuple((x * 0.9, y * 0.9) for x, y in DISC),
    ((-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)),
    ((0, -1), (1, 0.75), (-1, 0.75)),
    _polygon(4),
    _polygon(10, dent=0.62),
    _polygon(6, turn=0.5),
    ((-1, -0.75), (1, -0.75), (0, 1)),
    ((-0.8, -0.85), (0.8, -0.85), (0.8, 0.35), (0, 1), (-0.8, 0.35)),
    _polygon(5),
    _polygon(20, dent=0.78),
    ((-0.6, -0.75), (1, -0.75), (0.6, 0.75), (-1, 0.75)),
    ((-0.8, -0.85), (0.8, -0.85), (0.8, 1), (0, 0.6), (-0.8, 1)),
)


def darker(colour: Colour, share: float) -> Colour:
    """And richer, since a colour that is only dimmed turns muddy."""
    red, green, blue = (round(share * part * (part / max(colour)) ** 1.5) for part in colour)
    return red, green, blue


def seat_colour(seat: int) -> Colour:
    return _SEAT_COLOURS[seat - 1]


def seat_shape(seat: int) -> Outline:
    return _SEAT_SHAPES[seat - 1]
