"""The code that lets a phone take a seat, shown on a table that already has players."""

from pygame import Rect, Surface

from spoof_table.screen import shapes, theme
from spoof_table.screen.lettering import Face
from spoof_table.screen.qr import draw_qr
from spoof_table.words import screen as words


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
    shapes.write(on, title, words.SCAN, theme.BRASS, Face.SIGN)
    shapes.write(on, spelled, address, theme.CREAM)
    shapes.fill(
        on, said.inflate(0, -side * 0.08), " ".join(lines), theme.CREAM, tallest=side * 0.15
    )
