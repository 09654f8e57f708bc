"""The middle of the table: the stake, the hands adding up, and what they came to."""

from dataclasses import dataclass

from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.lettering import Face
from spoof_table.values.view import Sum, View
from spoof_table.words import screen as words

_SHORT = 36  # letters; a longer story is set in the narrow face


@dataclass(frozen=True)
class Middle:
    """What the middle of the table shows."""

    stake: str
    sum: Sum | None
    story: str
    lines: tuple[str, ...]
    just_out: int | None

    @classmethod
    def of(cls, view: View) -> "Middle":
        stake = view.billing or f"{words.PLAYING_FOR}: {view.stake}"
        return cls(stake, view.sum, view.story, view.lines, view.just_out)


def draw_middle(on: Surface, box: Rect, middle: Middle) -> None:
    stake, rest = shapes.rows(box, 17, 83)
    shapes.write(on, stake, middle.stake, theme.BRASS)
    if middle.sum:
        adding, story = shapes.rows(rest, 60, 40)
        _sum(on, adding, middle.sum)
        _story(on, story, middle)
    elif middle.lines:
        title, lines = shapes.rows(rest, 30 * bool(middle.story), 70)
        shapes.fill(on, title, middle.story, theme.CREAM, Face.SIGN)
        _lines(on, lines, middle.lines)
    else:
        _story(on, rest.inflate(0, -rest.h * 0.5), middle)


def _story(on: Surface, box: Rect, middle: Middle) -> None:
    story, short = middle.story, len(middle.story) < _SHORT
    face = Face.SIGN if short else Face.PLAIN
    if middle.just_out:
        width = min(box.w, shapes.width_of(story, box.h, face) + box.h)
        ribbon = box.inflate(width - box.w, 0)
        shapes.plate(on, ribbon, theme.seat_colour(middle.just_out), box.h / 2)
        shapes.fill(on, ribbon.inflate(-box.h, -box.h * 0.1), story, theme.NIGHT, face)
    else:
        shapes.fill(on, box, story, theme.CREAM, face)


def _lines(on: Surface, box: Rect, lines: tuple[str, ...]) -> None:
    if len(lines) == 1:
        shapes.paragraph(on, shapes.rows(box, 7, 3)[0], lines[0], theme.CREAM, 2)
        return
    for line, place in zip(lines, shapes.rows(box, *[1] * max(3, len(lines))), strict=False):
        shapes.fill(on, place, line, theme.CREAM)


def _sum(on: Surface, box: Rect, adding: Sum) -> None:
    count = len(adding.hands)
    step = min(box.h * 0.86, box.w / (count + 2.2))
    left = box.centerx - step * (count + 2.1) / 2
    for place, (seat, coins) in enumerate(adding.hands):
        x = left + step * (place + 0.5)
        disc = shapes.square((x, box.centery), step * 0.72)
        if place:
            shapes.write(
                on, shapes.square((x - step / 2, box.centery), step * 0.3), "+", theme.CREAM
            )
        if coins is None:
            shapes.plate(
                on, disc, theme.DEEP_BAIZE, disc.w / 2, theme.seat_colour(seat), disc.w / 16
            )
        else:
            shapes.shape(on, disc, theme.DISC, theme.seat_colour(seat))
            shapes.write(on, disc.inflate(0, -disc.h * 0.15), str(coins), theme.NIGHT, Face.SIGN)
    if adding.hands[0][1] is None:
        return
    right = left + step * count
    shapes.write(
        on, shapes.square((right + step * 0.15, box.centery), step * 0.6), "=", theme.CREAM
    )
    total = Rect(right + step * 0.45, box.y, step * 1.75, box.h)
    shapes.write(on, total, str(adding.total), theme.BRASS, Face.SIGN, "midleft")
