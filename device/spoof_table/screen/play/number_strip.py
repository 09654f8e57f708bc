"""The strip of numbers, with who took each."""

import pygame
from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.layout import Layout
from spoof_table.screen.drawing.lettering import Face
from spoof_table.values.view import Number
from spoof_table.words import screen as words

_ROOM_FOR_A_NAME = 90  # units; on narrower tiles only SPOOF and FULL HOUSE have one
_SINKS = 0.4  # of its height, once the total has passed it


def caption(layout: Layout, number: Number, tile: Rect) -> tuple[Rect, str] | None:
    if number.names_rules or not (text := words.IN_THE_SLOT if number.in_the_slot else number.name):
        return None
    captions = layout.captions
    room = Rect(tile.x, captions.y, tile.w + 4 * layout.unit, captions.h)
    if tile.bottom + tile.h / 2 <= captions.y:
        if tile.y > layout.strip.y + tile.h / 2 and number.value:
            return None  # a row between two others has no room for one
        room.bottom = tile.top
    if number.name and room.w < _ROOM_FOR_A_NAME * layout.unit:
        room = room.inflate(_ROOM_FOR_A_NAME * layout.unit - room.w, 0)
        room.x = min(max(room.x, captions.x), captions.right - room.w)
    return room, text


def draw_caption(on: Surface, box: Rect, text: str) -> None:
    shapes.write(on, box, text, theme.BRASS)


def draw_tile(on: Surface, tile: Rect, number: Number, unit: float) -> None:
    fill, ink = (theme.CREAM, theme.NIGHT) if number.callable else (theme.SLATE, theme.MIST)
    if number.passed:
        fill, ink = theme.NIGHT, theme.ASH
        sunk = int(tile.h * _SINKS)
        tile = Rect(tile.x, tile.y + sunk, tile.w, tile.h - sunk)
    elif number.taken_by:
        fill, ink = theme.SLATE, theme.seat_colour(number.taken_by[0])
    if number.pointed_at or number.hit:
        fill, ink = theme.BRASS, theme.NIGHT
    edge = ink if number.taken_by else theme.BRASS if number.in_the_slot else None
    if number.pointed_at:
        edge = theme.CLARET
    marked = number.in_the_slot or number.pointed_at
    shapes.plate(on, tile, fill, 9 * unit, edge, (5 if marked else 2) * unit)
    inside = tile.inflate(-6 * unit, -2 * unit)
    if number.names_rules:
        shapes.fill(on, inside, number.name.replace("-", "- "), ink, tallest=30 * unit)
        return
    figure = inside.inflate(
        0, -max(0, inside.h - inside.w * (0.85 if tile.h > tile.w * 0.9 else 0.92))
    )
    if number.taken_by and not number.passed:
        inside = inside.inflate(0, -4 * unit)
        figure, owners = (shapes.rows if tile.h > tile.w * 0.7 else shapes.columns)(inside, 55, 45)
        places = shapes.columns(owners, *[1] * len(number.taken_by))
        for seat, place in zip(number.taken_by, places, strict=True):
            badge = shapes.square(place.center, min(place.size))
            shapes.badge(on, badge, seat, inverted=fill == theme.BRASS)
    shapes.write(on, figure, str(number.value), ink, Face.SIGN)
    if number.passed and number.taken_by:
        strike = figure.inflate(-4 * unit, -6 * unit)
        pygame.draw.line(on, theme.MIST, strike.bottomleft, strike.topright, round(2 * unit))
