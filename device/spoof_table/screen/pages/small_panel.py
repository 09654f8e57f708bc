"""One seat's question, in the middle of the table, where it hides nobody's call."""

import math

from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.pages.panel import draw_options
from spoof_table.values.view import Panel

_NUMBERS_TO_A_ROW = 13


def draw(on: Surface, box: Rect, panel: Panel, unit: float) -> None:
    shapes.plate(on, box, theme.NIGHT, 14 * unit, theme.BRASS, 3 * unit)
    title, lines, _, hint = _parts(box, panel, unit)
    shapes.fill(on, title, panel.title, theme.BRASS, Face.SIGN)
    places_of_lines = shapes.rows(lines, *[1] * max(1, len(panel.lines)))
    for line, place in zip(panel.lines, places_of_lines, strict=False):
        shapes.fill(on, place, line, theme.CREAM)
    shapes.fill(on, hint, panel.hint, theme.CREAM)
    places = option_places(box, panel, unit)
    if _labelled(panel):
        draw_options(on, places, panel, unit)
        return
    for number, place in places.items():
        chosen = number == panel.chosen
        shapes.plate(on, place, theme.BRASS if chosen else theme.SLATE, 8 * unit)
        shapes.write(on, place, str(number), theme.NIGHT if chosen else theme.BRASS, Face.SIGN)


def option_places(box: Rect, panel: Panel, unit: float) -> dict[int, Rect]:
    if not (count := len(panel.options)):
        return {}
    if _labelled(panel):
        down = 2 if count <= 6 else 3 if count <= 15 else 4
        down = max(down, math.ceil(count / 3)) if box.w < 4 * box.h and count > 4 else down
    else:
        down = math.ceil(count / _NUMBERS_TO_A_ROW)
    across = max(2, math.ceil(count / down))
    down = math.ceil(count / across)
    area = _parts(box, panel, unit)[2]
    area = area.inflate(0, min(0, 54 * unit * down - area.h))
    grid = (c for row in shapes.rows(area, *[1] * down) for c in shapes.columns(row, *[1] * across))
    cells = zip(panel.options, grid, strict=False)
    return {number: cell.inflate(-5 * unit, -3 * unit) for (number, _), cell in cells}


def _labelled(panel: Panel) -> bool:
    return any(label for _, label in panel.options)


def _parts(box: Rect, panel: Panel, unit: float) -> list[Rect]:
    """The title, the lines, the options and the hint."""
    inside = box.inflate(-20 * unit, -12 * unit)
    if not panel.options and len(panel.lines) < 2:
        return shapes.rows(inside, 42, 22 * len(panel.lines), 8, 22)
    return shapes.rows(inside, 20, 14 * len(panel.lines), 66 * bool(panel.options), 14)
