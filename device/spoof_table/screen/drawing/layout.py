"""Where everything goes, for a screen of any size and any number of seats."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from pygame import Rect

from spoof_table.screen.drawing.shapes import rows

_NARROWEST_TILE = 62  # units; rather than be narrower, the numbers take another row
NEAR, RIGHT, FAR, LEFT = 0, 90, 180, 270  # how far to turn words to face each side


@dataclass(frozen=True)
class Layout:
    """The boxes of one size of screen, for one number of seats."""

    screen: Rect
    unit: float  # pixels to one of a 1280x720 screen's, or a 720x1280 one's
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
        """A flat one is always wider than it is tall."""
        lay_out = _flat if flat else _portrait if size[1] > size[0] else _upright
        return lay_out(Rect((0, 0), size), seats)

    @property
    def portrait(self) -> bool:
        return self.screen.h > self.screen.w

    @cached_property
    def captions(self) -> Rect:
        """The line below the numbers."""
        height = round(22 * self.unit)
        return Rect(self.strip.x, self.strip.bottom - height, self.strip.w, height)

    @cached_property
    def stage(self) -> Rect:
        """All that is below the banner, but for the line of troubles."""
        top = self.banner.bottom
        return Rect(self.banner.x, top, self.banner.w, self.captions.top - top)

    @cached_property
    def without_the_ring(self) -> "Layout":
        """For a moment, which has the room that the seats' cards would take."""
        unit, far = self.unit, None
        page = self.screen.inflate(-28 * unit, -12 * unit)
        if self.far_banner:
            far, page = rows(page, 56, page.h / unit - 56)
        above, below = self.banner.h / unit, 134 if self.portrait else 110
        banner, room, strip = rows(page, above, page.h / unit - above - below, below)
        return replace(self, banner=banner, room=room, strip=strip, far_banner=far, _tiles={})

    def tiles(self, count: int) -> list[Rect]:
        if count not in self._tiles:
            self._tiles[count] = self._lay_tiles(count)
        return self._tiles[count]

    def _lay_tiles(self, count: int) -> list[Rect]:
        area = Rect(*self.strip.topleft, self.strip.w, self.strip.h - self.captions.h)
        lines = math.ceil(count * _NARROWEST_TILE * self.unit / area.w)
        lines = min(lines, 4 if self.portrait else 2)
        across = math.ceil(count / lines)
        width = min(area.w / across, 112 * self.unit)
        height = min(area.h / lines, 112 * self.unit)
        area.y = round(area.bottom - lines * height)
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
    turns = dict.fromkeys(cards, NEAR)
    return Layout(screen, unit, banner, room, table, middle, inset, strip, places, turns)


def _portrait(screen: Rect, seats: int) -> Layout:
    """The cards go two abreast, above and below a middle that has the whole width."""
    unit = min(screen.w / 720, screen.h / 1280)
    page, numbers = screen.inflate(-28 * unit, -20 * unit), 150 if seats <= 6 else 214
    banner, room, strip = rows(page, 150, page.h / unit - 150 - numbers, numbers)
    ring, above = room.inflate(0, -16 * unit), math.ceil(seats / 2)
    deep = math.ceil(above / 2)
    step = min(190 * unit, (ring.h - 230 * unit) / (2 * deep))
    width = min(ring.w / 2 - 8 * unit, 420 * unit)

    def arch(count: int) -> list[Rect]:
        """Up the left side, across the top and down the right side."""
        cards = []
        for place in range(count):
            across = (place > (count - 1) / 2) - (place < (count - 1) / 2)
            down = math.ceil(count / 2) - 1 - min(place, count - 1 - place)
            card = Rect(0, 0, width, step - 24 * unit)
            card.center = (
                round(ring.centerx + across * (ring.w - width) / 2),
                round(ring.top + (down + 0.5) * step),
            )
            cards.append(card)
        return cards

    opposite = (
        Rect(2 * ring.centerx - card.right, 2 * ring.centery - card.bottom, *card.size)
        for card in arch(seats - above)
    )
    places = dict(enumerate([*arch(above), *opposite], 1))
    inset = ring.inflate(0, -2 * deep * step - 4 * unit)
    inset = inset.inflate(0, min(0, 380 * unit - inset.h))
    middle = inset.inflate(-110 * unit, min(-12 * unit, 230 * unit - inset.h))
    table, turns = ring.inflate(-30 * unit, -step), dict.fromkeys(places, NEAR)
    return Layout(screen, unit, banner, room, table, middle, inset, strip, places, turns)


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
    return Layout(screen, unit, banner, room, screen, middle, inset, strip, places, turns, far)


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
