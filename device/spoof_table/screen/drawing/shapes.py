"""Smooth shapes, and words that always fit their space."""

import math
import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Literal, TypeAlias

import pygame
from pygame import Rect, Surface

from spoof_table.screen.drawing import lettering, theme
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.drawing.theme import Colour, Outline

_FINER = 3  # pygame's shapes have jagged edges, so they are drawn large and shrunk
_SMALLEST = 0.5  # of the size asked for; past that, words are cut short
_WORTH_A_LINE = 1.12  # how much larger words must be, to take another line
_MEASURED_AT = 100
_SIX_OR_NINE = re.compile(r"(?<![\w.:/])\d?[69](?![\w/]|[.:]\d)")
_underlining = ContextVar("underlining", default=False)

Align: TypeAlias = Literal["center", "midleft", "midright"]


@contextmanager
def underlining_sixes(wanted: bool) -> Iterator[None]:
    """Within it, a 6 or a 9 has a bar under it, so that it can be read from any side."""
    before = _underlining.set(wanted)
    try:
        yield
    finally:
        _underlining.reset(before)


def plate(
    on: Surface,
    box: Rect,
    fill: Colour,
    radius: float,
    edge: Colour | None = None,
    width: float = 0,
) -> None:
    """Only its corners need smoothing, so any size of it costs no more than a fill."""
    corner, rim = max(1, min(int(radius), *(side // 2 for side in box.size))), max(1, round(width))
    rim = min(rim, corner) * bool(edge)
    disc = _disc(corner, fill, edge, rim)
    for x, right in ((box.x, 0), (box.right - corner, corner)):
        for y, below in ((box.y, 0), (box.bottom - corner, corner)):
            on.blit(disc, (x, y), (right, below, corner, corner))
    across, sides = box.inflate(-2 * corner, 0), box.inflate(0, -2 * corner)
    parts = [  # which do not overlap, since filling is most of the cost of a key's echo
        (fill, across.inflate(0, -2 * rim)),
        (fill, Rect(box.x + rim, sides.y, corner - rim, sides.h)),
        (fill, Rect(across.right, sides.y, corner - rim, sides.h)),
    ]
    if edge:
        parts += [(edge, Rect(across.x, y, across.w, rim)) for y in (box.y, box.bottom - rim)]
        parts += [(edge, Rect(x, sides.y, rim, sides.h)) for x in (box.x, box.right - rim)]
    for colour, part in parts:
        if part := part.clip(on.get_clip()):
            on.fill(colour, part)


def shape(on: Surface, box: Rect, outline: Outline, fill: Colour) -> None:
    on.blit(_shape(box.size, outline, fill), box)


def ring(on: Surface, box: Rect, colour: Colour, width: float) -> None:
    on.blit(_ring(box.w, colour, round(width)), box)


def badge(on: Surface, box: Rect, seat: int, *, inverted: bool = False) -> None:
    """A seat's colour, shape and number together."""
    colour = theme.seat_colour(seat)
    fill, ink = (theme.NIGHT, colour) if inverted else (colour, theme.NIGHT)
    shape(on, box, theme.seat_shape(seat), fill)
    write(on, box.inflate(-box.w * 0.3, -box.h * 0.32), str(seat), ink)


def write(
    on: Surface,
    box: Rect,
    text: str,
    colour: Colour,
    face: Face = Face.PLAIN,
    align: Align = "center",
    *,
    shadow: bool = False,
) -> None:
    """One line, as tall as the box allows."""
    if text:
        line = _line(text, colour, face, box.size, _underlining.get())
        place = line.get_rect(**{align: getattr(box, align)})
        shown = place.clip(box)  # a letter that the face lacks can be taller than any it has
        if shadow:
            below, by = _line(text, theme.NIGHT, face, box.size, _underlining.get()), box.h * 0.025
            on.blit(below, shown.move(by, by), shown.move(-place.x, -place.y))
        on.blit(line, shown, shown.move(-place.x, -place.y))


def paragraph(on: Surface, box: Rect, text: str, colour: Colour, most_lines: int) -> None:
    """On as few lines as will hold it, each as tall as that many allow."""
    fill(on, box, text, colour, Face.PLAIN, box.h // most_lines)


def fill(
    on: Surface,
    box: Rect,
    text: str,
    colour: Colour,
    face: Face = Face.PLAIN,
    tallest: float | None = None,
    align: Align = "center",
    *,
    shadow: bool = False,
) -> None:
    """On however many lines let the words be largest, with no line taller than `tallest`."""
    lines, height = _wrapped(text, face, box.size, int(min(box.h, tallest or box.h)))
    used = box.inflate(0, len(lines) * height - box.h)
    for line, row in zip(lines, rows(used, *[1] * len(lines)), strict=True):
        write(on, row, line, colour, face, align, shadow=shadow)


def pill(
    on: Surface, box: Rect, text: str, ground: Colour, ink: Colour, tallest: float | None = None
) -> None:
    """Words on a plate with round ends, which is no larger than they need."""
    line = int(min(box.h, tallest or box.h))
    if (width := width_of(text, line) * 1.04 + line) < box.w:
        box = box.inflate(width - box.w, line - box.h)
    plate(on, box, ground, line / 2)
    fill(on, box.inflate(-line * 0.6, 0), text, ink, tallest=line)


@lru_cache(maxsize=128)
def _wrapped(text: str, face: Face, space: tuple[int, int], tallest: int) -> tuple[list[str], int]:
    words, best = text.split(), ([text], 0.0)
    for count in range(1, len(words) + 1):
        if (most := min(tallest, space[1] / count)) <= best[1] * _WORTH_A_LINE:
            break
        lines = _evenly(words, count)
        widest = max(width_of(line, _MEASURED_AT, face) for line in lines)
        height = min(most, 0.97 * space[0] * _MEASURED_AT / max(1, widest))
        if height > best[1] * _WORTH_A_LINE:
            best = (lines, height)
    return best[0], max(1, int(best[1]))


def _evenly(words: list[str], count: int) -> list[str]:
    """On that many lines at most, with the longest as short as it can be."""
    text = " ".join(words)
    wrappings = (
        textwrap.wrap(text, letters, break_long_words=False)
        for letters in range(max(1, len(text) // count), len(text) + 1)
    )
    return next(lines for lines in wrappings if len(lines) <= count)


def width_of(text: str, height: int, face: Face = Face.PLAIN) -> int:
    return lettering.width(text, face, _points(height))


def fit(text: str, face: Face, space: tuple[int, int]) -> tuple[str, int]:
    """The words and their size: made smaller to fit, and cut short only as a last resort."""
    width, natural = space[0], max(1, width_of(text, space[1], face))
    points = max(6, int(_points(space[1]) * min(1, max(_SMALLEST, 0.97 * width / natural))))
    while lettering.width(text, face, points) > width and len(text) > 2:
        text = text[:-2] + "…"
    return text, points


def square(centre: tuple[float, float], side: float) -> Rect:
    return Rect(round(centre[0] - side / 2), round(centre[1] - side / 2), side, side)


def rows(box: Rect, *shares: float) -> list[Rect]:
    tops = [box.y + round(box.h * sum(shares[:n]) / sum(shares)) for n in range(len(shares) + 1)]
    return [Rect(box.x, top, box.w, tops[n + 1] - top) for n, top in enumerate(tops[:-1])]


def columns(box: Rect, *shares: float) -> list[Rect]:
    return [Rect(r.y, r.x, r.h, r.w) for r in rows(Rect(box.y, box.x, box.h, box.w), *shares)]


def grid(box: Rect, count: int, tallness: float, gap: float) -> list[Rect]:
    """So many boxes of that height to their width, as large as will fit, in centred rows."""

    def width_with(across: int) -> float:
        return min(box.w / across - gap, (box.h / math.ceil(count / across) - gap) / tallness)

    down = math.ceil(count / max(range(1, count + 1), key=width_with))
    across = math.ceil(count / down)
    width = width_with(across)
    places = []
    for place in range(count):
        row, column = divmod(place, across)
        x = box.centerx + (column - min(across, count - row * across) / 2) * (width + gap)
        y = box.centery + (row - down / 2) * (width * tallness + gap)
        places.append(Rect(x + gap / 2, y + gap / 2, width, width * tallness))
    return places


def _points(height: int) -> int:
    return max(6, int(height * 0.84))


@lru_cache(maxsize=256)
def _line(
    text: str, colour: Colour, face: Face, space: tuple[int, int], underlining: bool = False
) -> Surface:
    text, points = fit(text, face, space)
    line = lettering.set_line(text, colour, face, points)
    for number in _SIX_OR_NINE.finditer(text) if underlining else ():
        left, right = (lettering.width(text[:end], face, points) for end in number.span())
        top = lettering.baseline(face, points) + max(1, round(points * 0.06))
        line.fill(colour, (left, top, right - left, max(2, round(points * 0.1))))
    return line


@lru_cache(maxsize=128)
def _disc(radius: int, fill: Colour, edge: Colour | None, rim: int) -> Surface:
    large = Surface((2 * radius * _FINER,) * 2, pygame.SRCALPHA)
    large.fill((*(edge or fill), 0))
    pygame.draw.circle(large, edge or fill, large.get_rect().center, radius * _FINER)
    pygame.draw.circle(large, fill, large.get_rect().center, (radius - rim) * _FINER)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


@lru_cache(maxsize=32)
def _ring(side: int, colour: Colour, width: int) -> Surface:
    large = Surface((side * _FINER,) * 2, pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.circle(large, colour, large.get_rect().center, side * _FINER / 2, width * _FINER)
    return pygame.transform.smoothscale(large, (side, side))


@lru_cache(maxsize=128)
def _shape(size: tuple[int, int], outline: Outline, fill: Colour) -> Surface:
    large = Surface((size[0] * _FINER, size[1] * _FINER), pygame.SRCALPHA)
    large.fill((*fill, 0))
    across, down = (large.get_width() - 1) / 2, (large.get_height() - 1) / 2
    pygame.draw.polygon(large, fill, [((x + 1) * across, (y + 1) * down) for x, y in outline])
    return pygame.transform.smoothscale(large, size)
