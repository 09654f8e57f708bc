"""The codes that a phone scans: the table's page and, on a hotspot, its Wi-Fi."""

from pygame import Rect, Surface
from segno.helpers import make_wifi_data

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.drawing.qr import draw_qr
from spoof_table.values.machine import Hotspot
from spoof_table.words import wifi as words
from spoof_table.words.screen import SCAN


def beside(banner: Rect) -> tuple[Rect, Rect]:
    """What is left of the banner, and the corner that the code takes."""
    side = min(banner.h, banner.w // 5)
    corner = Rect(banner.right - side, banner.y, side, side)
    return Rect(banner.x, banner.y, banner.w - side * 1.05, banner.h), corner


def draw_invitation(on: Surface, box: Rect, address: str, lines: tuple[str, ...]) -> None:
    """The code as large as the middle of the table allows, with some lines beside it."""
    box = box.inflate(min(0, box.h * 4.2 - box.w), 0)
    side = min(box.h, box.w * 0.4)
    code, _, rest = shapes.columns(box, side, side * 0.08, box.w - side * 1.08)
    draw_qr(on, code, address)
    title, spelled, said = shapes.rows(rest.inflate(0, side - rest.h), 28, 16, 56)
    shapes.write(on, title, SCAN, theme.BRASS, Face.SIGN)
    shapes.write(on, spelled, address, theme.CREAM)
    shapes.fill(
        on, said.inflate(0, -side * 0.08), " ".join(lines), theme.CREAM, tallest=side * 0.15
    )


def draw_both_codes(on: Surface, box: Rect, hotspot: Hotspot, address: str) -> None:
    """They are kept apart, so that a phone's camera sees one at a time."""
    first, _, second = (shapes.columns if box.w > box.h else shapes.rows)(box, 47, 6, 47)
    _step(on, first, words.JOIN_FIRST, _joining(hotspot), hotspot.name, words.password(hotspot))
    _step(on, second, words.THEN_SCAN, address, address)


def draw_among_the_seats(on: Surface, box: Rect, hotspot: Hotspot, address: str, hint: str) -> None:
    """The middle of the table is low and wide, so there the words go between the codes."""
    if box.w < 2.5 * box.h:
        codes, foot = shapes.rows(box, 92, 8)
        draw_both_codes(on, codes, hotspot, address)
    else:
        side = min(box.h, box.w * 0.27)
        first, between, second = shapes.columns(box, side, box.w - 2 * side, side)
        draw_qr(on, first, _joining(hotspot))
        draw_qr(on, second, address)
        between = between.inflate(-side * 0.08, side - box.h)
        join, name, password, then, spelled, foot = shapes.rows(between, 19, 15, 17, 19, 15, 15)
        shapes.write(on, join, words.JOIN_FIRST, theme.BRASS, align="midleft")
        shapes.write(on, name, hotspot.name, theme.CREAM, align="midleft")
        shapes.write(on, password, words.password(hotspot), theme.CREAM, align="midleft")
        shapes.write(on, then, words.THEN_SCAN, theme.BRASS, align="midright")
        shapes.write(on, spelled, address, theme.CREAM, align="midright")
    shapes.write(on, foot, hint, theme.MIST)


def _joining(hotspot: Hotspot) -> str:
    return make_wifi_data(hotspot.name, hotspot.password, "WPA")


def _step(on: Surface, box: Rect, title: str, code: str, *spelled: str) -> None:
    tall = min(box.h, box.w * 1.35)
    above, middle, *below = shapes.rows(box.inflate(0, tall - box.h), 11, 73, 8, 8)
    shapes.write(on, above, title, theme.CREAM)
    draw_qr(on, middle, code)
    for row, line in zip(below, spelled, strict=False):
        shapes.write(on, row, line, theme.MIST)
