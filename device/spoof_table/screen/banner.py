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
    shapes.fill(on, box.inflate(-box.h * 0.4, -box.h * 0.05), headline, colour, Face.SIGN)


def draw_detail(on: Surface, box: Rect, detail: str, notice: str, unit: float) -> None:
    box, tallest = box.inflate(0, -6 * unit), 38 * unit
    if notice:
        _pill(on, box, notice, theme.BRASS, theme.NIGHT, tallest)
    else:
        shapes.fill(on, box.inflate(-tallest, 0), detail, theme.CREAM, tallest=tallest)


def draw_troubles(on: Surface, box: Rect, troubles: tuple[str, ...]) -> None:
    _pill(on, box, "  ·  ".join(troubles), theme.CLARET, theme.CREAM, box.h)


def _pill(
    on: Surface, box: Rect, text: str, fill: theme.Colour, ink: theme.Colour, tallest: float
) -> None:
    line = int(min(box.h, tallest))
    if (width := shapes.width_of(text, line) + 2 * line) < box.w:
        box = box.inflate(width - box.w, line - box.h)
    shapes.plate(on, box, fill, line / 2)
    shapes.fill(on, box.inflate(-line, 0), text, ink, tallest=line)
