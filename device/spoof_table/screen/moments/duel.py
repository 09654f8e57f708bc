"""The last two: a side of the screen each, with their record between them."""

from dataclasses import replace

from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.backdrop import Backcloth
from spoof_table.screen.drawing.layout import FAR
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.drawing.painter import Piece
from spoof_table.screen.play import hands, seat_cards
from spoof_table.screen.scene import Scene, Targets
from spoof_table.values.moments import Duel
from spoof_table.values.view import Seat
from spoof_table.words import moments as words

_ENTRANCE_S = 0.4


def compose(scene: Scene, duel: Duel) -> Targets:
    view, layout, unit = scene.view, scene.layout, scene.layout.unit
    # Each keeps to the side of the screen that their card is on, however a flat one is turned.
    axis = 1 if layout.portrait else 0
    order = sorted((0, 1), key=lambda side: layout.seats[duel.seats[side]].topleft[axis])
    seats = [_this_round(view.seats[duel.seats[side] - 1]) for side in order]
    one, other = (theme.darker(theme.seat_colour(seat.number), 0.56) for seat in seats)
    scene.stage(Backcloth(one, other))
    scene.banner(duel.headline, duel.detail)
    area, footnote = shapes.rows(layout.room, layout.room.h - 44 * unit, 44 * unit)
    split = shapes.rows if layout.portrait else shapes.columns
    first, middle, second = split(area.inflate(-24 * unit, -28 * unit), 37, 26, 37)
    wins = duel.wins and [duel.wins[side] for side in order][:: -1 if scene.turn == FAR else 1]
    scene.add("record", _draw_record, middle.inflate(-16 * unit, -12 * unit), duel, wins, kept=True)
    scene.add("footnote", shapes.fill, footnote.inflate(0, -14 * unit), duel.footnote, theme.CREAM)
    away = (1 - scene.progress("duel", _ENTRANCE_S)) ** 3
    if any(seat.entry is not None or seat.call is not None for seat in seats):
        away = 0
    cards = {}
    for seat, box, way in zip(seats, (first, second), (-1, 1), strict=True):
        cards[seat.number] = box = scene.facing(box)
        if scene.turn == FAR:
            box.x = scene.screen.w - box.right
        scene.pieces[seat.number] = Piece(
            _draw_duellist,
            box.move(round(way * away * scene.screen.w / 2), 0),
            (seat, seat.number == scene.keyboard, unit),
            layout.turns[seat.number],
            round(seat_cards.OVERHANG * unit),
            kept=away > 0,
        )
    return Targets(cards, scene.strip())


def _this_round(seat: Seat) -> Seat:
    """A seat keeps the last round's call and hand until the next round's first call."""
    return replace(seat, call=None, hand=None, still=None) if seat.hand else seat


def _draw_duellist(on: Surface, box: Rect, seat: Seat, has_keyboard: bool, unit: float) -> None:
    colour = theme.seat_colour(seat.number)
    fill, ink = (theme.CREAM, theme.NIGHT) if seat.lit else (theme.NIGHT, theme.CREAM)
    shapes.plate(on, box, fill, 28 * unit, colour, 8 * unit)
    head, body = shapes.rows(box.inflate(-44 * unit, -36 * unit), 28, 72)
    width = min(head.w, head.h * 0.85 + shapes.width_of(seat.name, head.h, Face.SIGN) * 1.04)
    badge, name = shapes.columns(
        head.inflate(width - head.w, 0), head.h * 0.85, width - head.h * 0.85
    )
    shapes.badge(
        on, shapes.square((badge.x + head.h * 0.35, badge.centery), head.h * 0.7), seat.number
    )
    shapes.fill(on, name, seat.name, ink, Face.SIGN)
    if seat.call is not None:
        shapes.write(
            on, body, f"{seat.call}{'…' * seat.pending}", colour if not seat.lit else ink, Face.SIGN
        )
    elif seat.lit:
        shapes.write(on, body, "?" if seat.entry is None else f"{seat.entry}?", ink, Face.SIGN)
    elif seat.fist_out:
        hands.draw_fist(on, shapes.square(body.center, min(body.size) * 0.75), colour)
    seat_cards.draw_tags(on, box.inflate(-30 * unit, 0), (*seat.tags, seat.tally), unit)
    seat_cards.draw_foot(
        on, box.inflate(-30 * unit, 0), seat.prompt, unit, has_keyboard=has_keyboard
    )


def _draw_record(on: Surface, box: Rect, duel: Duel, wins: list[int] | None) -> None:
    box = box.inflate(0, min(0, box.w - box.h))
    title, figure, caption = shapes.rows(box, 20, 54, 26)
    shapes.write(on, title, duel.title, theme.CREAM, Face.SIGN, shadow=True)
    score = words.score(*wins) if wins else words.VERSUS
    shapes.write(on, figure, score, theme.BRASS, Face.SIGN, shadow=True)
    shapes.fill(on, caption, duel.record, theme.CREAM, tallest=box.w / 8)
