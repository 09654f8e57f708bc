"""Where everything goes, for a screen of any size and any number of seats."""

import math
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from pygame import Rect

from spoof_table.screen.shapes import rows

_NARROWEST_TILE = 62  # units; rather than be narrower, the numbers take two rows
NEAR, RIGHT, FAR, LEFT = 0, 90, 180, 270  # how far to turn words to face each side


@dataclass(frozen=True)
class Layout:
    """The boxes of one size of screen, for one number of seats."""

    unit: float  # pixels to one of a 1280x720 screen's
    banner: Rect
    room: Rect
    table: Rect
    middle: Rect
    inset: Rect  # all the room between the cards, for what is laid over the middle
    strip: Rect
    seats: dict[int, Rect]
    turns: dict[int, int]  # of each seat's words
    far_banner: Rect | None = None  # for the other side of a flat screen
    _tiles: dict[int, list[Rect]] = field(default_factory=dict)  # by how many there are

    @staticmethod
    @lru_cache(maxsize=4)
    def of(size: tuple[int, int], seats: int, *, flat: bool = False) -> "Layout":
        return (_flat if flat else _upright)(Rect((0, 0), size), seats)

    @cached_property
    def captions(self) -> Rect:
        """The line below the numbers."""
        return rows(self.strip, 4, 1)[1]

    def tiles(self, count: int) -> list[Rect]:
        if count not in self._tiles:
            self._tiles[count] = self._lay_tiles(count)
        return self._tiles[count]

    def _lay_tiles(self, count: int) -> list[Rect]:
        area = rows(self.strip, 4, 1)[0]
        lines = 1 if area.w / count >= _NARROWEST_TILE * self.unit else 2
        across = math.ceil(count / lines)
        width, height = min(area.w / across, 112 * self.unit), area.h / lines
        left, gap = area.centerx - width * across / 2, 5 * self.unit
        return [
            Rect(
                left + n % across * width + gap / 2,
                area.y + n // across * height,
                width - gap,
                height - gap / 2,
            )
            for n in range(count)
        ]


def _upright(screen: Rect, seats: int) -> Layout:
    unit = min(screen.w / 1280, screen.h / 720)
    page = screen.inflate(-28 * unit, -12 * unit)
    banner, room, strip = rows(page, 118, page.h / unit - 228, 110)
    ring = room.inflate(0, -26 * unit)
    width = min(286 * unit, ring.w / _along(seats) - 12 * unit)
    height = min(ring.h * 0.28, 170 * unit)
    cards = _round_the_edge(ring, seats, (width, height), (width, height), 90 * unit)
    middle = ring.inflate(-2 * width - 36 * unit, -2 * height - 30 * unit)
    sides = 2 * width + 16 * unit if _ends(seats) else 200 * unit
    inset = ring.inflate(-sides, -2 * height - 26 * unit)
    table = ring.inflate(-width * 0.55, -height * 0.7)
    places = {seat: card for seat, (card, _) in cards.items()}
    return Layout(
        unit, banner, room, table, middle, inset, strip, places, dict.fromkeys(cards, NEAR)
    )


def _flat(screen: Rect, seats: int) -> Layout:
    unit = min(screen.w / 1280, screen.h / 720)
    ring = screen.inflate(-28 * unit, -28 * unit)
    width, depth = min(286 * unit, ring.w / _along(seats) - 12 * unit), 112 * unit
    cards = _round_the_edge(ring, seats, (width, depth), (depth, 270 * unit), 160 * unit)
    sides = 2 * (depth + 12 * unit) if _ends(seats) else 40 * unit
    room = ring.inflate(-sides, -2 * (depth + 16 * unit))
    far, banner, middle, strip = rows(room, 56, 106, room.h / unit - 272, 110)
    places = {seat: card for seat, (card, _) in cards.items()}
    turns = {seat: turn for seat, (_, turn) in cards.items()}
    inset, middle = middle.inflate(0, -4 * unit), middle.inflate(-middle.w * 0.2, -12 * unit)
    return Layout(unit, banner, room, screen, middle, inset, strip, places, turns, far)


def _ends(seats: int) -> int:
    return int(seats >= 6)


def _along(seats: int) -> int:
    return math.ceil(seats / 2) - _ends(seats)


def _round_the_edge(
    ring: Rect, seats: int, card: tuple[float, float], end: tuple[float, float], gap: float
) -> dict[int, tuple[Rect, int]]:
    """Clockwise from the top left: each seat's card, and its side."""
    along, ends = _along(seats), _ends(seats)
    span = min(ring.w - card[0], (along - 1) * (card[0] + gap))

    def at(x: float, y: float, size: tuple[float, float]) -> Rect:
        return Rect(x - size[0] / 2, y - size[1] / 2, *size)

    def side(count: int, y: float, way: int) -> list[Rect]:
        step = way * span / max(along - 1, 1)
        return [at(ring.centerx + (n - (count - 1) / 2) * step, y, card) for n in range(count)]

    cards = [
        *((place, FAR) for place in side(along, ring.top + card[1] / 2, 1)),
        *[(at(ring.right - end[0] / 2, ring.centery, end), RIGHT)] * ends,
        *((place, NEAR) for place in side(seats - along - 2 * ends, ring.bottom - card[1] / 2, -1)),
        *[(at(ring.left + end[0] / 2, ring.centery, end), LEFT)] * ends,
    ]
    return dict(enumerate(cards, 1))
