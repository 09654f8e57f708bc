"""One seat: who is in it, what they called and what they held."""

from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.drawing.theme import Colour
from spoof_table.screen.play import hands
from spoof_table.values.view import Seat, SeatStatus
from spoof_table.words import screen as words

OVERHANG = 14  # units, for the tags on its edges
_SHALLOW = 3  # a card so many times wider than it is tall has its name beside its figures


def draw_card(on: Surface, box: Rect, seat: Seat, unit: float, has_keyboard: bool) -> None:
    fill, ink, edge = _colours(seat)
    shapes.plate(on, box, fill, 16 * unit, edge, (6 if seat.lit else 2) * unit)
    inside = box.inflate(-22 * unit, -16 * unit)
    head, body = shapes.rows(inside, 36, 64)
    if shallow := box.w > _SHALLOW * box.h:
        head, body = shapes.columns(inside, 50, 50)
        head = head.inflate(0, -head.h * 0.4)
    shapes.badge(on, shapes.square((head.x + head.h / 2, head.centery), head.h), seat.number)
    draw_foot(on, box, seat.prompt, unit, has_keyboard=has_keyboard)
    if seat.standing is SeatStatus.EMPTY:
        shapes.write(on, body.inflate(0, -body.h * 0.45), seat.invitation, theme.MIST)
        return
    tally = "" if shallow else seat.tally
    tally_width = shapes.width_of(tally, int(head.h * 0.62))
    name = Rect(head.x + head.h * 1.2, head.y, head.w - head.h * 1.35 - tally_width, head.h)
    shapes.write(on, head.inflate(0, -head.h * 0.38), tally, ink, align="midright")
    stamp = {SeatStatus.OUT: words.OUT, SeatStatus.LOSER: words.LOSER}.get(seat.standing)
    if _body(on, body, seat, ink) or stamp or shallow:
        shapes.write(on, name, seat.name, ink, align="midleft")
    else:
        shapes.write(on, body.inflate(0, -body.h * 0.2), seat.name, ink)
    stamped_over = seat.hand or seat.heads is not None
    tags = (stamp if stamp and stamped_over else "", *seat.tags, seat.tally if shallow else "")
    draw_tags(on, box, tags, unit)
    if stamp and not stamped_over:
        colour = theme.MINT if seat.standing is SeatStatus.OUT and not seat.lit else ink
        shapes.write(on, body.inflate(0, -body.h * 0.2), stamp, colour, Face.SIGN)


def _colours(seat: Seat) -> tuple[Colour, Colour, Colour]:
    if seat.lit:
        return theme.CREAM, theme.NIGHT, theme.seat_colour(seat.number)
    return {
        SeatStatus.EMPTY: (theme.NIGHT, theme.MIST, theme.SLATE),
        SeatStatus.AWAY: (theme.NIGHT, theme.MIST, theme.ASH),
        SeatStatus.WAITING: (theme.NIGHT, theme.MIST, theme.ASH),
        SeatStatus.IN: (theme.SLATE, theme.CREAM, theme.seat_colour(seat.number)),
        SeatStatus.OUT: (theme.DEEP_BAIZE, theme.CREAM, theme.MINT),
        SeatStatus.LOSER: (theme.CLARET, theme.CREAM, theme.BRASS),
    }[seat.standing]


def _body(on: Surface, body: Rect, seat: Seat, ink: Colour) -> bool:
    """False if there is nothing to put in it."""
    if seat.heads is not None:
        coin = shapes.square(body.center, body.h * 0.95)
        shapes.shape(on, coin, theme.DISC, theme.BRASS if seat.heads else theme.MIST)
        side = words.HEADS if seat.heads else words.TAILS
        shapes.write(on, coin.inflate(-coin.w * 0.15, -coin.h * 0.55), side, theme.NIGHT)
    elif seat.hand or seat.asked:
        still, held, called = shapes.columns(body, body.h, *[(body.w - body.h) / 2] * 2)
        if seat.still and seat.still.still is not None and not (seat.hand and seat.hand.keyed):
            hands.draw_still(on, still.inflate(-4, -4), seat.still)
        elif seat.hand:
            hands.draw_coins(on, still, seat.hand.coins)
        how = words.how_it_came(seat.hand) if seat.hand else words.HELD
        _figure(on, held, how, str(seat.hand.coins) if seat.hand else "?", ink)
        _figure(on, called, words.CALLED, str(seat.call), ink)
    elif seat.call is not None:
        shapes.write(on, body, f"{seat.call}{'…' * seat.pending}", ink, Face.SIGN)
    elif seat.lit and seat.standing not in (SeatStatus.OUT, SeatStatus.LOSER):
        shapes.write(on, body, "?" if seat.entry is None else f"{seat.entry}?", ink, Face.SIGN)
    elif seat.fist_out:
        hands.draw_fist(
            on, shapes.square(body.center, body.h * 0.78), theme.seat_colour(seat.number)
        )
    else:
        return False
    return True


def _figure(on: Surface, box: Rect, label: str, figure: str, ink: Colour) -> None:
    above, below = shapes.rows(box, 32, 68)
    shapes.write(on, above, label, ink)
    shapes.write(on, below, figure, ink, Face.SIGN)


def draw_foot(on: Surface, card: Rect, prompt: str, unit: float, *, has_keyboard: bool) -> None:
    right, y = card.right - 8 * unit, card.bottom + 2 * unit
    if has_keyboard:
        right = _tag(on, (right, y), words.KEYBOARD, theme.MINT, unit) - 4 * unit
    if prompt:
        fill = theme.MINT if prompt == words.COUNTED else theme.BRASS
        _tag(on, (right, y), prompt, fill, unit, right - card.left + 6 * unit)


def draw_tags(on: Surface, card: Rect, tags: tuple[str, ...], unit: float) -> None:
    right = card.right - 12 * unit
    for tag in filter(None, tags):
        if (room := right - card.left - 12 * unit) > 70 * unit:
            fill = theme.MINT if tag == words.OUT else theme.BRASS
            right = _tag(on, (right, card.top - unit), tag, fill, unit, room) - 4 * unit


def _tag(
    on: Surface, end: tuple[float, float], text: str, fill: Colour, unit: float, room: float = 999
) -> int:
    """Returns its left edge."""
    height = int(24 * unit)
    width = min(room, shapes.width_of(text, height - 2) + 16 * unit)
    pill = Rect(end[0] - width, end[1] - height / 2, width, height)
    shapes.plate(on, pill, fill, height / 2)
    shapes.write(on, pill.inflate(-10 * unit, -2), text, theme.NIGHT)
    return pill.left
