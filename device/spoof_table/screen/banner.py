"""The lines that everybody reads: the headline, what to do, and what is wrong."""

from pygame import Rect, Surface

from spoof_table.screen import shapes, theme
from spoof_table.screen.lettering import Face


def draw_headline(
    on: Surface, box: Rect, headline: str, speaker: int | None, game_over: bool
) -> None:
    colour = theme.seat_colour(speaker) if speaker and not game_over else theme.CREAM
    if game_over:
        shapes.plate(on, box, theme.CLARET, box.h * 0.19, theme.BRASS, box.h * 0.03)
    shapes.write(on, box.inflate(-box.h * 0.4, -box.h * 0.05), headline, colour, Face.SIGN)


def draw_detail(on: Surface, box: Rect, detail: str, notice: str) -> None:
    box = box.inflate(0, -box.h * 0.14)
    if notice:
        _pill(on, box, notice, theme.BRASS, theme.NIGHT)
    else:
        shapes.write(on, box.inflate(-box.h, 0), detail, theme.CREAM)


def draw_troubles(on: Surface, box: Rect, troubles: tuple[str, ...]) -> None:
    _pill(on, box, "  ·  ".join(troubles), theme.CLARET, theme.CREAM)


def _pill(on: Surface, box: Rect, text: str, fill: theme.Colour, ink: theme.Colour) -> None:
    width = min(box.w, shapes.width_of(text, box.h) + 2 * box.h)
    shapes.plate(on, box.inflate(width - box.w, 0), fill, box.h / 2)
    shapes.write(on, box.inflate(-box.h, 0), text, ink)
