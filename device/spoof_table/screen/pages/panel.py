"""A page laid over the table: a menu, something to read, or the camera's set-up view."""

import math
from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.drawing.qr import draw_qr
from spoof_table.screen.play.codes import draw_both_codes
from spoof_table.values.health import Health
from spoof_table.values.machine import Hotspot
from spoof_table.values.view import Page, Panel
from spoof_table.words import pads as pad_words
from spoof_table.words import screen as words
from spoof_vision.set_up.view import SetUp

_OPTIONS_TO_A_COLUMN = 7
_MOST_FINDINGS = 15  # lines; the faults come first
_HEALTH = {Health.GOOD: theme.MINT, Health.NOTE: theme.CREAM, Health.BAD: theme.BRASS}


def draw_panel(
    on: Surface,
    box: Rect,
    panel: Panel,
    notice: str,
    address: str,
    set_up: SetUp | None,
    unit: float,
    hotspot: Hotspot | None = None,
) -> None:
    shapes.plate(on, box, theme.NIGHT, 22 * unit, theme.BRASS, 3 * unit)
    title, body, hint = _parts(box, unit)
    shapes.fill(on, title, panel.title, theme.BRASS, Face.SIGN)
    shapes.fill(on, hint, notice or panel.hint, theme.BRASS if notice else theme.MIST)
    match panel.page:
        case Page.CAMERA:
            _camera(on, body, set_up)
        case Page.PHONE if hotspot:
            draw_both_codes(on, body, hotspot, address)
        case Page.PHONE:
            _phone(on, body, address)
        case Page.SERVICE:
            _service(on, body, panel)
        case Page.WORDS:
            _lines(on, body, panel)
            draw_options(on, option_places(box, panel, unit), panel, unit)


def option_places(box: Rect, panel: Panel, unit: float) -> dict[int, Rect]:
    if not panel.options or panel.page is not Page.WORDS:
        return {}
    body = _parts(box, unit)[1]
    used = _line_height(body, panel) * len(panel.lines)
    across = 1 if _tall(box) else math.ceil(len(panel.options) / _OPTIONS_TO_A_COLUMN)
    down = max(11 if _tall(box) else 5, math.ceil(len(panel.options) / across))
    area = Rect(body.x, body.y + used, body.w, body.h - used).inflate(
        -body.w * 0.4 * (across == 1 and not _tall(box)), 0
    )
    grid = (
        row
        for part in shapes.columns(area, *[1] * across)
        for row in shapes.rows(part, *[1] * down)
    )
    cells = zip(panel.options, grid, strict=False)
    return {number: cell.inflate(-10 * unit, -7 * unit) for (number, _), cell in cells}


def _parts(box: Rect, unit: float) -> list[Rect]:
    return shapes.rows(
        box.inflate(-56 * unit, -24 * unit), *(9, 86, 5) if _tall(box) else (13, 80, 7)
    )


def _tall(box: Rect) -> bool:
    return box.h > box.w


def _line_height(body: Rect, panel: Panel) -> float:
    return body.h / max(7.5 if panel.options else 6, len(panel.lines))


def _lines(on: Surface, body: Rect, panel: Panel) -> None:
    height = _line_height(body, panel)
    top = body.y if panel.options else body.centery - height * len(panel.lines) / 2
    type_height = _shared_height(panel.lines, body.w, height * 0.78)
    if _tall(body):  # where each takes two or three lines
        type_height = min(height * 0.45, body.w / 15)
    for number, line in enumerate(panel.lines):
        place = Rect(body.x, top + number * height, body.w, height)
        shapes.fill(on, place, line, theme.CREAM, tallest=type_height)


def draw_options(on: Surface, places: dict[int, Rect], panel: Panel, unit: float) -> None:
    for number, label in panel.options:
        place, chosen = places[number], number == panel.chosen
        shapes.plate(on, place, theme.BRASS if chosen else theme.SLATE, 10 * unit)
        inside = place.inflate(-12 * unit, -place.h * 0.22)
        figure, caption = shapes.columns(inside, inside.h * 1.4, inside.w - inside.h * 1.4)
        shapes.write(
            on,
            figure.inflate(-inside.h * 0.2, 0),
            str(number),
            theme.NIGHT if chosen else theme.BRASS,
            Face.SIGN,
        )
        height = _shared_height([text for _, text in panel.options], caption.w, caption.h)
        caption = caption.inflate(0, height - caption.h)
        shapes.write(on, caption, label, theme.NIGHT if chosen else theme.CREAM, align="midleft")


def _shared_height(lines: Sequence[str], width: int, most: float) -> float:
    """At which all of them fit, so that they are set in one size."""
    widest = max((shapes.width_of(line, int(most)) for line in lines), default=1)
    return most * min(1, max(0.55, 0.96 * width / max(1, widest)))


def _phone(on: Surface, box: Rect, address: str) -> None:
    code, spelled = shapes.rows(box, 88, 12)
    draw_qr(on, code, address)
    shapes.fill(on, spelled, address, theme.CREAM)


def _service(on: Surface, box: Rect, panel: Panel) -> None:
    left, _, right = (shapes.rows if _tall(box) else shapes.columns)(box, 33, 2, 65)
    for (seat, keys), row in zip(panel.options, shapes.rows(left, *[1] * 12), strict=False):
        mark, tried = shapes.columns(row, row.h * 1.3, row.w - row.h * 1.3)
        shapes.badge(on, shapes.square(mark.center, row.h * 0.92), seat)
        shapes.write(
            on, tried, keys, theme.BRASS if seat == panel.chosen else theme.CREAM, align="midleft"
        )
    lines = []
    for finding in sorted(panel.findings, key=lambda finding: finding.health is not Health.BAD):
        lines.append(
            (
                words.HEALTH[finding.health],
                f"{finding.part}: {finding.detail}",
                _HEALTH[finding.health],
            )
        )
        if finding.remedy and finding.health is Health.BAD:
            lines.append(("", finding.remedy, theme.MIST))
    for (verdict, said, colour), row in zip(
        lines, shapes.rows(right, *[1] * _MOST_FINDINGS), strict=False
    ):
        mark, rest = shapes.columns(row, 12, 88)
        shapes.write(on, mark.inflate(-mark.h * 0.4, 0), verdict, colour, align="midleft")
        shapes.fill(on, rest, said, colour, align="midleft")


def _camera(on: Surface, box: Rect, set_up: SetUp | None) -> None:
    if set_up is None:
        shapes.fill(on, box.inflate(0, -box.h * 0.88), words.NO_PICTURE, theme.CREAM)
        return
    left, right = (shapes.rows if _tall(box) else shapes.columns)(box, 52, 48)
    if set_up.mirrored:
        left, foot = shapes.rows(left, 92, 8)
        shapes.write(on, foot, pad_words.MIRRORED, theme.BRASS)
    height, width = set_up.picture.shape[:2]
    frame = Rect(0, 0, width, height).fit(left)
    picture = pygame.image.frombuffer(set_up.picture[..., ::-1].tobytes(), (width, height), "RGB")
    on.blit(pygame.transform.smoothscale(picture, frame.size), frame)
    scale = frame.w / width
    lines = shapes.rows(right.inflate(-right.w * 0.06, 0), *[1] * max(10, len(set_up.pads)))
    for pad, line in zip(set_up.pads, lines, strict=False):
        colour = theme.BRASS if pad.advice else theme.MINT
        corners = [(frame.x + x * scale, frame.y + y * scale) for x, y in pad.outline]
        if corners:
            pygame.draw.polygon(on, colour, corners, 2)
        if set_up.shared:
            said = f"{pad_words.named([pad.seat])}: {pad.summary}"
            shapes.fill(on, line.inflate(0, line.h), said, colour, tallest=line.h * 0.7)
            continue
        if corners:
            centre = sum(x for x, _ in corners) / 4, sum(y for _, y in corners) / 4
            shapes.badge(on, shapes.square(centre, line.h * 0.8), pad.seat)
        mark, caption = shapes.columns(line, line.h * 1.2, line.w - line.h * 1.2)
        shapes.badge(on, shapes.square(mark.center, line.h * 0.85), pad.seat)
        shapes.fill(on, caption, pad.summary, colour, tallest=line.h * 0.7, align="midleft")
