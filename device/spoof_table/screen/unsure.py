"""The heaps that the camera is unsure of, enlarged, so that their players see what to spread."""

import pygame
from pygame import Rect, Surface

from spoof_table.screen import shapes, theme
from spoof_table.screen.hands import picture_of
from spoof_table.screen.lesson import draw_squares
from spoof_table.screen.lettering import Face
from spoof_table.values.view import Seat
from spoof_table.words import screen as words
from spoof_vision.reading import Sighting

_MARGIN = 2.0  # coins' radii, from the centres of the outermost to the edge of the picture


def draw_unsure(on: Surface, box: Rect, seats: tuple[Seat, ...], unit: float) -> None:
    shapes.plate(on, box, theme.NIGHT, 14 * unit, theme.BRASS, 3 * unit)
    inside = box.inflate(-12 * unit, -12 * unit)
    heaps = [(s, s.still) for s in seats if s.still and s.still.still is not None]
    wide = box.w > 1.5 * box.h
    split = shapes.columns if wide else shapes.rows
    count = max(1, len(heaps))
    share = min(62, 100 * inside.h * count / inside.w) if wide else 60
    pictures, rest = split(inside, share, 100 - share)
    frames = shapes.grid(pictures, count, 1, 4 * unit)
    if not heaps:
        draw_squares(on, frames[0])
    for (seat, still), frame in zip(heaps, frames, strict=False):
        on.blit(pygame.transform.smoothscale(_close_up(still), frame.size), frame)
        pygame.draw.rect(on, theme.seat_colour(seat.number), frame, max(1, round(4 * unit)))
        shapes.badge(on, Rect(frame.topleft, (frame.w * 0.2, frame.w * 0.2)), seat.number)
    who, advice = shapes.rows(rest.inflate(-16 * unit, -rest.h * 0.12), 38, 62)
    names = words.listed(seat.name for seat in seats)
    shapes.fill(on, who, names, theme.BRASS, Face.SIGN, 64 * unit)
    shapes.fill(on, advice, words.SPREAD, theme.CREAM, tallest=52 * unit)


def _close_up(still: Sighting) -> Surface:
    picture, coins = picture_of(still), still.reading.rings
    if not coins:
        return picture
    around = [shapes.square((coin.x, coin.y), 2 * _MARGIN * coin.radius) for coin in coins]
    heap = around[0].unionall(around)
    side = min(max(*heap.size, picture.get_width() // 3), *picture.get_size())
    return picture.subsurface(shapes.square(heap.center, side).clamp(picture.get_rect()))
