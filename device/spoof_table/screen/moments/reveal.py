"""The reveal: the hands, large; the total climbing; and each call dropping as it is passed."""

import math
from dataclasses import replace

from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.backdrop import Backcloth
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.moments import showers
from spoof_table.screen.pages import agreement
from spoof_table.screen.play import hands, number_strip, seat_cards
from spoof_table.screen.play.lesson import draw_lesson, draw_reminder
from spoof_table.screen.scene import Scene, Targets
from spoof_table.values.moments import Fate, RevealMoment, ShownCall
from spoof_table.values.view import Number, Seat
from spoof_table.words import moments as words
from spoof_table.words import screen as screen_words

_POP_S, _HOP_S, _DROP_S, _WOBBLE_S = 0.12, 0.25, 0.45, 0.9
_NAME_BAR = 0.22  # of a hand's card, to its width
_FEW = 8  # calls, which take two rows at most


def compose(scene: Scene, reveal: RevealMoment) -> Targets:
    layout, unit = scene.layout, scene.layout.unit
    scene.stage(Backcloth(theme.BAIZE))
    if reveal.safe:
        scene.banner(reveal.headline, reveal.detail, theme.NIGHT, theme.MINT)
    else:
        scene.banner(reveal.headline, reveal.detail)
    area, many = layout.stage.inflate(0, -6 * unit), len(reveal.calls) > _FEW
    if layout.portrait:
        grid, total, calls = shapes.rows(area, 55, 20, 25)
    else:
        grid, side = shapes.columns(area, 65, 35)
        total, calls = shapes.rows(side, *(45, 55) if many else (52, 48))
    cards = _hands(scene, reveal, grid)
    keys = _hands_to_click(scene, cards)
    if scene.view.panel:
        total, calls = shapes.rows(total.union(calls), 62, 38)
    elif _teaching(scene, reveal) or any(seat.unsure for seat in scene.view.seats):
        total, calls = shapes.rows(total.union(calls), *(62, 38) if many else (68, 32))
    total = total.inflate(-10 * unit, -14 * unit)
    answers = agreement.compose(scene, scene.view.panel, total) if scene.view.panel else {}
    if not answers:
        _total(scene, reveal, total)
    _calls(scene, reveal, calls)
    scene.troubles()
    return scene.anywhere if reveal.settled else Targets(cards, {}, answers, keys)


def _teaching(scene: Scene, reveal: RevealMoment) -> bool:
    return scene.view.teaching and not reveal.added


def _hands(scene: Scene, reveal: RevealMoment, area: Rect) -> dict[int, Rect]:
    unit, cards = scene.layout.unit, {}
    places = shapes.grid(area, len(reveal.seats), 1 + _NAME_BAR, 20 * unit)
    for place, (number, box) in enumerate(zip(reveal.seats, places, strict=True)):
        seat, added = scene.view.seats[number - 1], place < reveal.added
        if reveal.settled:  # what the seat is to do next belongs to the next picture
            seat = replace(seat, lit=False, entry=None, prompt="")
        hop = math.sin(math.pi * scene.progress(("added", number), _HOP_S)) if added else 0
        cards[number] = scene.add(
            ("hand", number),
            _draw_hand,
            box.move(0, -round(12 * unit * hop)),
            *(seat, added, number == scene.keyboard and not reveal.settled, unit),
            kept=True,
            overhang=seat_cards.OVERHANG * unit,
        )
        if number == reveal.safe:
            stamp = Rect(
                box.x - 6 * unit, box.bottom - box.w * 0.26, box.w + 12 * unit, box.w * 0.28
            )
            scene.add("safe", _draw_stamp, stamp, kept=True)
    return cards


def _hands_to_click(scene: Scene, cards: dict[int, Rect]) -> dict[tuple[int, int], Rect]:
    """Along the foot of each card that is asked about, by seat and coins."""
    unit, keys = scene.layout.unit, {}
    for seat in (seat for seat in scene.view.seats if seat.may_click):
        card = scene.facing(cards[seat.number])
        row = Rect(card.x + card.w * 0.05, card.bottom - card.w * 0.31, card.w * 0.9, card.w * 0.24)
        for coins, tile in enumerate(shapes.columns(row, *[1] * (scene.view.coins + 1))):
            name, tile = (seat.number, coins), tile.inflate(-3 * unit, 0)
            keys[name] = scene.add(name, number_strip.draw_tile, tile, Number(coins), unit)
    return keys


def _draw_stamp(on: Surface, box: Rect) -> None:
    shapes.plate(on, box, theme.MINT, box.h * 0.25, theme.CREAM, box.h * 0.06)
    shapes.write(on, box.inflate(-box.h, -box.h * 0.08), screen_words.OUT, theme.NIGHT, Face.SIGN)


def _draw_hand(
    on: Surface, box: Rect, seat: Seat, added: bool, has_keyboard: bool, unit: float
) -> None:
    colour = theme.seat_colour(seat.number)
    fill, ink = (theme.CREAM, theme.NIGHT) if seat.lit else (theme.SLATE, theme.CREAM)
    if added:
        fill, ink = colour, theme.NIGHT
    rim = max(4 * unit, box.w * 0.025)
    shapes.plate(on, box, fill, 3 * rim, colour, rim / 2)
    picture = Rect(box.x + rim, box.bottom - box.w + rim, box.w - 2 * rim, box.w - 2 * rim)
    bar = Rect(picture.x, box.y + rim, picture.w, picture.y - box.y - 1.5 * rim)
    badge, name = shapes.columns(bar, bar.h * 1.2, bar.w - bar.h * 1.2)
    shapes.badge(on, shapes.square(badge.center, bar.h), seat.number, inverted=added)
    shapes.fill(on, name, seat.name, ink, align="midleft")
    _draw_picture(on, picture, seat)
    if (figure := _figure(seat)) is not None:
        disc = shapes.square((0, 0), picture.w * 0.36)
        disc.topright = picture.move(-rim / 2, rim / 2).topright
        shapes.plate(on, disc, theme.CREAM, disc.w / 2, theme.NIGHT, disc.w / 18)
        shapes.write(on, disc.inflate(-disc.w * 0.2, -disc.h * 0.1), figure, theme.NIGHT, Face.SIGN)
    seat_cards.draw_foot(on, box, _foot(seat), unit, has_keyboard=has_keyboard)


def _request(seat: Seat) -> str:
    """It takes the place of the fist, where it can be read from across the table."""
    pictured = seat.hand or (seat.still and seat.still.still is not None)
    return seat.prompt if seat.asked and not pictured else ""


def _foot(seat: Seat) -> str:
    if _request(seat):
        return ""
    if seat.hand and seat.hand.sealed:
        return ""
    if seat.hand and seat.hand.keyed:
        return seat.prompt or screen_words.how_it_came(seat.hand)
    if seat.hand and seat.still and seat.still.reading.coins > seat.hand.coins:
        return words.capped(seat.still.reading.coins, seat.hand.coins)
    return seat.prompt


def _draw_picture(on: Surface, box: Rect, seat: Seat) -> None:
    if seat.still and seat.still.still is not None and not (seat.hand and seat.hand.keyed):
        hands.draw_still(on, box, seat.still)
        return
    shapes.plate(on, box, theme.DEEP_BAIZE, box.w * 0.04)
    inside = shapes.square((box.centerx - box.w * 0.06, box.centery + box.h * 0.08), box.w * 0.74)
    if request := _request(seat):
        below = shapes.rows(
            box.inflate(-box.w * 0.08, 0), 38, *(28, 34) if seat.may_click else (56, 6)
        )[1]
        shapes.fill(on, below, request, theme.BRASS, tallest=box.h * 0.27)
    elif not seat.hand:
        hands.draw_fist(on, shapes.square(inside.center, box.w / 2), theme.seat_colour(seat.number))
    elif seat.hand.coins:
        hands.draw_coins(on, inside, seat.hand.coins)
    else:
        shapes.write(on, inside.inflate(0, -inside.h * 0.7), words.EMPTY, theme.MIST)


def _figure(seat: Seat) -> str | None:
    return str(seat.hand.coins) if seat.hand else "?" if seat.asked else None


def _total(scene: Scene, reveal: RevealMoment, box: Rect) -> None:
    unit, coins = scene.layout.unit, scene.view.coins
    if unsure := tuple(seat.name for seat in scene.view.seats if seat.unsure):
        scene.add("unsure", draw_reminder, box, unsure, coins, unit, kept=True)
        return
    if _teaching(scene, reveal):
        scene.add("lesson", draw_lesson, box, coins, unit, kept=True)
        return
    box = box.inflate(min(0, box.h * 2 - box.w), 0)
    edge = theme.MINT if reveal.safe else theme.BRASS
    scene.add("dial", _draw_dial, box, reveal.caption, edge if reveal.settled else theme.OAK, unit)
    figure = shapes.rows(box.inflate(-24 * unit, -20 * unit), 18, 82)[1]
    if reveal.added:
        small = 1 - scene.progress(("total", reveal.added), _POP_S, steps=3)
        figure = figure.inflate(-figure.w * 0.2 * small, -figure.h * 0.2 * small)
    said, ink = (str(reveal.total), theme.BRASS) if reveal.added else ("?", theme.ASH)
    scene.add("total", shapes.write, figure, said, ink, Face.SIGN)


def _draw_dial(on: Surface, box: Rect, caption: str, edge: theme.Colour, unit: float) -> None:
    shapes.plate(on, box, theme.NIGHT, 26 * unit, edge, 7 * unit)
    above = shapes.rows(box.inflate(-40 * unit, -28 * unit), 18, 82)[0]
    shapes.write(on, above, caption or words.TOTAL, theme.CREAM, Face.SIGN)


def _calls(scene: Scene, reveal: RevealMoment, area: Rect) -> None:
    unit, count = scene.layout.unit, len(reveal.calls)
    lines = math.ceil(count / (6 if scene.layout.portrait else 4 if count > 6 else 3))
    across = math.ceil(count / lines)
    width, height = min(area.w / across, 260 * unit), min(area.h / lines, 230 * unit)
    overhang, moving = seat_cards.OVERHANG * unit, []
    for place, call in enumerate(reveal.calls):
        x = area.centerx + (place % across - across / 2) * width
        y = area.centery + (place // across - lines / 2) * height
        box = Rect(x, y, width, height).inflate(-10 * unit, -22 * unit).move(0, 8 * unit)
        name = scene.view.seats[call.seat - 1].name
        if call.fate is Fate.PASSED:
            scene.add(("passed", call.seat), _draw_passed, box, call, name, unit, kept=True)
            if (fallen := scene.progress(("drop", call.seat), _DROP_S)) == 1:
                continue
            box = box.move(0, (scene.screen.h + overhang - box.y) * fallen**2)
            call = replace(call, fate=Fate.OPEN)
        elif call.fate is Fate.ONE_OFF:
            share = scene.progress(("wobble", call.seat), _WOBBLE_S)
            box = box.move(round(9 * unit * (1 - share) * math.sin(share * 2 * math.tau)), 0)
        moving.append((call, name, box))
    for call, name, box in moving:
        scene.add(
            ("call", call.seat), _draw_call, box, call, name, unit, kept=True, overhang=overhang
        )
    for call, _, box in moving:
        if call.fate is Fate.RIGHT:
            _confetti(scene, call.seat, box)


def _confetti(scene: Scene, seat: int, start: Rect) -> None:
    thrown, outline = scene.progress(("safe", seat), showers.CONFETTI_S), theme.seat_shape(seat)
    inks = (theme.seat_colour(seat), theme.CREAM, theme.seat_colour(seat), theme.BRASS)
    for scrap, box in showers.thrown(start, scene.screen, thrown, scene.layout.unit):
        scene.add(("scrap", scrap), shapes.shape, box, outline, inks[scrap % len(inks)])


def _draw_call(on: Surface, box: Rect, call: ShownCall, name: str, unit: float) -> None:
    colour = theme.seat_colour(call.seat)
    fill, ink, edge = theme.SLATE, colour, colour
    if call.fate is Fate.RIGHT:
        fill, ink, edge = theme.MINT, theme.NIGHT, theme.CREAM
    shapes.plate(on, box, fill, 14 * unit, edge, (6 if call.note else 3) * unit)
    below_the_note = box.inflate(0, -8 * unit).move(0, 4 * unit)
    _draw_figures(on, below_the_note, call, name, ink, unit)
    if call.note:
        tag = Rect(
            box.x - 3 * unit, box.y - 13 * unit, box.w + 6 * unit, min(30 * unit, box.h * 0.27)
        )
        fill = theme.CREAM if call.fate is Fate.RIGHT else theme.BRASS
        shapes.pill(on, tag, call.note, fill, theme.NIGHT)


def _draw_passed(on: Surface, box: Rect, call: ShownCall, name: str, unit: float) -> None:
    """What a call leaves behind, so that a mis-keyed one can still be noticed."""
    box = box.inflate(-box.w * 0.08, -box.h * 0.24).move(0, box.h * 0.12)
    shapes.plate(on, box, theme.DEEP_BAIZE, 12 * unit)
    _draw_figures(on, box, call, name, theme.FADED, unit)


def _draw_figures(
    on: Surface, box: Rect, call: ShownCall, name: str, ink: theme.Colour, unit: float
) -> None:
    figure, who = shapes.rows(box.inflate(-14 * unit, -box.h * 0.14).move(0, box.h * 0.02), 70, 30)
    shapes.write(on, figure, str(call.call), ink, Face.SIGN)
    shapes.fill(on, who, name, ink)
