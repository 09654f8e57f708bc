"""A question that the table must agree to: who asks what, Yes and No, and its time running out."""

from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.scene import Scene
from spoof_table.values.view import Panel


def compose(scene: Scene, panel: Panel, box: Rect) -> dict[bool, Rect]:
    """Returns where Yes and No can be clicked."""
    unit = scene.layout.unit
    scene.add("agreement", _draw, box, panel, unit)
    yes, no = _parts(box, panel, unit)[2:4]
    return {True: scene.facing(yes), False: scene.facing(no)}


def _draw(on: Surface, box: Rect, panel: Panel, unit: float) -> None:
    assert panel.seconds_left
    shapes.plate(on, box, theme.NIGHT, 14 * unit, theme.BRASS, 3 * unit)
    title, why, yes, no, hint, clock = _parts(box, panel, unit)
    shapes.fill(on, title, panel.title, theme.BRASS, Face.SIGN)
    shapes.fill(on, why, " ".join(panel.lines), theme.CREAM, tallest=34 * unit)
    says_yes, says_no = panel.answers
    for place, said, fill, ink in (
        (yes, says_yes, theme.MINT, theme.NIGHT),
        (no, says_no, theme.CLARET, theme.CREAM),
    ):
        shapes.plate(on, place, fill, 10 * unit)
        shapes.write(on, place.inflate(-16 * unit, -place.h * 0.25), said, ink)
    left, whole = panel.seconds_left
    shapes.write(on, hint, f"{panel.hint} ({left})", theme.CREAM)
    clock.w = max(clock.h, round(clock.w * left / whole))
    shapes.plate(on, clock, theme.BRASS, clock.h / 2)


def _parts(box: Rect, panel: Panel, unit: float) -> list[Rect]:
    inside = box.inflate(-24 * unit, -16 * unit)
    title, why, answers, hint, clock = shapes.rows(inside, 30, 22 * len(panel.lines), 28, 15, 4)
    answers = answers.inflate(min(0, 620 * unit - answers.w), -6 * unit)
    yes, no = (half.inflate(-10 * unit, 0) for half in shapes.columns(answers, 1, 1))
    return [title, why, yes, no, hint, clock]
