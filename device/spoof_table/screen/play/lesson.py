"""How to play, and how to show a hand, in pictures."""

from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.drawing.pictures import drawing
from spoof_table.screen.moments.showers import draw_coin
from spoof_table.words import pads as words
from spoof_table.words import screen as screen_words

_SQUARES = ((0.5, 0.28), (0.27, 0.72), (0.73, 0.72))  # laid out as on the pad, but larger
_SQUARE, _COIN, _COINS = 0.36, 0.25, 2
_FINER = 3
# Each runs from one point to another, at a thickness, in shares of the pad's side.
_FLESH = (
    ((0.37, 0.55), (0.29, 0.22), 0.105),
    ((0.48, 0.52), (0.46, 0.13), 0.105),
    ((0.58, 0.53), (0.62, 0.17), 0.105),
    ((0.67, 0.58), (0.77, 0.31), 0.095),
    ((0.40, 0.76), (0.15, 0.55), 0.12),
    ((0.42, 0.55), (0.62, 0.57), 0.2),
    ((0.52, 0.66), (0.52, 0.68), 0.41),
    ((0.52, 0.75), (0.52, 1.10), 0.27),
)
_CREASES = (  # which tell a palm from the back of a hand
    ((0.45, 0.56), (0.54, 0.60), (0.67, 0.61)),
    ((0.36, 0.61), (0.44, 0.65), (0.49, 0.72), (0.50, 0.82)),
)


def draw_how_to_play(on: Surface, box: Rect, stake: str, steps: tuple[str, ...]) -> None:
    """The whole game in one picture, with a caption under each of its parts."""
    picture = drawing("how_to_play")
    box = box.inflate(min(-box.w * 0.04, box.h * 3.4 - box.w), min(0, box.w / 2.4 - box.h))
    title, above, below = shapes.rows(box, 15, 47, 38)
    shapes.write(on, title, stake, theme.BRASS)
    above = picture.get_rect().fit(above)
    on.blit(pygame.transform.smoothscale(picture, above.size), above)
    captions = shapes.columns(below.inflate(above.w - below.w, 0), *[1] * len(steps))
    for step, place in zip(steps, captions, strict=True):
        shapes.fill(on, place.inflate(-place.w * 0.06, 0), step, theme.CREAM, tallest=place.h / 3)


def draw_lesson(on: Surface, box: Rect, coins: int, unit: float) -> None:
    """The two pictures go side by side or one above the other, whichever makes them larger."""
    shapes.plate(on, box, theme.NIGHT, 14 * unit, theme.BRASS, 3 * unit)
    inside = box.inflate(-20 * unit, -20 * unit)
    halves = (shapes.columns if box.w > 1.2 * box.h else shapes.rows)(inside, 1, 1)
    parts = [_pad_and_caption(half.inflate(-8 * unit, -8 * unit), unit) for half in halves]
    _draw_squares(on, parts[0][0], coins)
    _draw_palm(on, parts[1][0])
    for (_, caption), said in zip(parts, (words.ONE_TO_A_SQUARE, words.PALM_FOR_NONE), strict=True):
        shapes.fill(on, caption, said, theme.CREAM, Face.SIGN, 52 * unit)


def draw_reminder(on: Surface, box: Rect, names: tuple[str, ...], coins: int, unit: float) -> None:
    """For those whose coins the camera cannot be sure of."""
    shapes.plate(on, box, theme.NIGHT, 14 * unit, theme.BRASS, 3 * unit)
    pad, caption = _pad_and_caption(box.inflate(-24 * unit, -24 * unit), unit)
    _draw_squares(on, pad, coins)
    who, advice = shapes.rows(caption, 40, 60)
    shapes.fill(on, who, screen_words.listed(names), theme.BRASS, Face.SIGN, 64 * unit)
    shapes.fill(on, advice, screen_words.SPREAD, theme.CREAM, tallest=52 * unit)


def _pad_and_caption(box: Rect, unit: float) -> tuple[Rect, Rect]:
    beside = box.w > 1.25 * box.h
    side = min(box.h, box.w * 0.5) if beside else min(box.w, box.h * 0.68)
    if beside:
        pad, _, caption = shapes.columns(box, side, 10 * unit, box.w - side - 10 * unit)
    else:
        pad, caption = shapes.rows(box, side, box.h - side)
    return shapes.square(pad.center, side), caption


def _draw_squares(on: Surface, pad: Rect, coins: int) -> None:
    shapes.plate(on, pad, theme.PAD, pad.w / 16)
    for place, (x, y) in enumerate(_SQUARES):
        square = shapes.square((pad.x + x * pad.w, pad.y + y * pad.h), pad.w * _SQUARE)
        shapes.plate(on, square, theme.PAD, pad.w / 30, theme.CREAM, pad.w / 50)
        if place < min(coins, _COINS):
            draw_coin(on, shapes.square(square.center, pad.w * _COIN))


def _draw_palm(on: Surface, pad: Rect) -> None:
    shapes.plate(on, pad, theme.PAD, pad.w / 16)
    on.blit(_palm(pad.w), pad)


@lru_cache(maxsize=4)
def _palm(side: int) -> Surface:
    large = Surface((side * _FINER,) * 2, pygame.SRCALPHA)
    large.fill((*theme.CREAM, 0))

    def stroke(start: Vector2, end: Vector2, thickness: float, colour: theme.Colour) -> None:
        scale = large.get_width()
        start, end, radius = start * scale, end * scale, thickness * scale / 2
        across = (end - start).normalize().rotate(90) * radius
        pygame.draw.polygon(
            large, colour, [start + across, end + across, end - across, start - across]
        )
        for point in (start, end):
            pygame.draw.circle(large, colour, point, radius)

    for start, end, thickness in _FLESH:
        stroke(Vector2(start), Vector2(end), thickness, theme.CREAM)
    for crease in _CREASES:
        for start, end in pairwise(crease):
            stroke(Vector2(start), Vector2(end), 0.018, theme.DULL_BRASS)
    return pygame.transform.smoothscale(large, (side, side))
