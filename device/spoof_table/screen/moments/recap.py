"""How the night went: on the screen, and as a picture for a phone to keep."""

from io import BytesIO

import pygame
from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.backdrop import Backcloth, draw_stage
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.drawing.qr import draw_qr
from spoof_table.screen.scene import Scene, Targets
from spoof_table.values.moments import Award, Lull, Recap
from spoof_table.words import moments as words

PICTURE_SIZE = (1080, 1350)
_INKS = (theme.seat_colour(1), theme.MINT, theme.seat_colour(2))


def compose(scene: Scene, lull: Lull) -> Targets:
    unit = scene.layout.unit
    scene.stage(Backcloth(theme.BAIZE))
    scene.banner(lull.headline, lull.detail, plate=theme.CLARET)
    box = scene.layout.stage.inflate(-16 * unit, -16 * unit)
    scene.add("recap", draw_recap, box, lull.recap, scene.view.address, unit)
    scene.troubles()
    return scene.anywhere


def picture(recap: Recap, date: str) -> bytes:
    """As a PNG."""
    surface, file = Surface(PICTURE_SIZE), BytesIO()
    draw_stage(surface, surface.get_rect(), Backcloth(theme.BAIZE, rays=theme.DARK_BAIZE))
    body, foot = shapes.rows(surface.get_rect().inflate(-100, -70), 95, 5)
    draw_recap(surface, body, recap, "", 1.5)
    shapes.write(surface, foot.inflate(0, -12), words.signed(date), theme.BRASS, Face.SIGN)
    pygame.image.save(surface, file, "png")
    return file.getvalue()


def draw_recap(on: Surface, box: Rect, recap: Recap, address: str, unit: float) -> None:
    """With an address, a code beside it lets a phone in, to play or to save it."""
    tall = box.h > box.w
    if address:
        box, side = (shapes.rows if tall else shapes.columns)(box, 81, 19)
        side = side.inflate(-24 * unit, min(-12 * unit, side.w * 1.1 - side.h))
        code, caption = shapes.rows(side, 84, 16)
        draw_qr(on, code, address)
        shapes.write(on, caption, words.SAVE_IT, theme.CREAM)
    title, summary, body = shapes.rows(box, *(10, 6, 84) if tall else (15, 8, 77))
    shapes.write(on, title, recap.title, theme.BRASS, Face.SIGN, shadow=True)
    shapes.write(on, summary.inflate(0, -summary.h * 0.15), recap.summary, theme.CREAM)
    split, count = shapes.rows if tall else shapes.columns, len(recap.awards)
    body = body if tall else body.inflate(body.w * (count / 3 - 1), 0)
    places = split(body, *[1] * (3 if tall else count))
    for award, place, ink in zip(recap.awards, places, _INKS, strict=False):
        _draw_award(on, place.inflate(-14 * unit, -18 * unit), award, ink, unit)


def _draw_award(on: Surface, box: Rect, award: Award, ink: theme.Colour, unit: float) -> None:
    shapes.plate(on, box, theme.NIGHT, 22 * unit, ink, 4 * unit)
    inside = box.inflate(-32 * unit, -28 * unit)
    align: shapes.Align = "midleft"
    if box.w > 1.5 * box.h:
        medal, _, said = shapes.columns(inside, 28, 3, 69)
        title, who, caption = shapes.rows(said, 25, 43, 32)
    else:
        title, medal, who, caption = shapes.rows(inside, 14, 43, 25, 18)
        align = "center"
    medal = shapes.square(medal.center, side := min(medal.size) * 0.94)
    shapes.shape(on, medal, theme.ROSETTE, ink)
    shapes.write(on, medal.inflate(-side * 0.34, -side * 0.3), award.figure, theme.NIGHT, Face.SIGN)
    shapes.write(
        on, title.inflate(0, min(0, 44 * unit - title.h)), award.title, ink, Face.SIGN, align
    )
    shapes.fill(on, who, award.who, theme.CREAM, Face.SIGN, align=align)
    shapes.fill(on, caption, award.caption, theme.CREAM, tallest=36 * unit, align=align)
