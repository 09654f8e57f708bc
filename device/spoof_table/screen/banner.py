"""The lines that everybody reads: the headline, what to do, and what is wrong."""

from pygame import Rect, Surface

from spoof_table.screen import shapes, theme
from spoof_table.screen.lettering import Face


def draw_headline(
    on: Surface, box: Rect, headline: str, ink: theme.Colour, plate: theme.Colour | None
) -> None:
    if plate:
        edge = theme.BRASS if plate == theme.CLARET else theme.CREAM
        shapes.plate(on, box, plate, box.h * 0.19, edge, box.h * 0.03)
    shapes.fill(on, box.inflate(-box.h * 0.4, -box.h * 0.05), headline, ink, Face.SIGN)


def draw_detail(on: Surface, box: Rect, detail: str, notice: str, unit: float) -> None:
    box, tallest = box.inflate(0, -6 * unit), 38 * unit
    if notice:
        shapes.pill(on, box, notice, theme.BRASS, theme.NIGHT, tallest)
    else:
        shapes.fill(on, box.inflate(-tallest, 0), detail, theme.CREAM, tallest=tallest)


def draw_troubles(on: Surface, box: Rect, troubles: tuple[str, ...]) -> None:
    shapes.pill(on, box, "  ·  ".join(troubles), theme.CLARET, theme.CREAM)
