"""Draws the pages of the first run."""

from typing import TypeAlias

import pygame
from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.drawing.pictures import drawing
from spoof_table.screen.drawing.qr import draw_qr
from spoof_table.values.first_run import Caption, FirstRunPage, Option, Way
from spoof_table.values.inputs import Button, Key
from spoof_table.words import first_run as words
from spoof_vision.set_up.view import SetUp

Targets: TypeAlias = dict[Key, Rect]  # where a mouse can click, and what that means

_LEAST_LINES = 6  # that there is room for, so that one line is not set huge


class FirstRunScreen:
    """Draws a page whenever it differs from the last."""

    def __init__(self) -> None:
        self.targets: Targets = {}
        self._shown: object = None

    def forget(self) -> None:
        self._shown = None

    def show(self, on: Surface, page: FirstRunPage) -> list[Rect]:
        """Returns what it repainted."""
        if (picture := (page, on.get_size())) == self._shown:
            return []
        self._shown, self.targets = picture, _draw(on, page)
        return [on.get_rect()]


def _draw(on: Surface, page: FirstRunPage) -> Targets:
    unit = min(max(on.get_size()) / 1280, min(on.get_size()) / 720)
    box = on.get_rect().inflate(-64 * unit, -36 * unit)
    rest = box.h / unit - 270
    steps, title, detail, _, body, _, foot = shapes.rows(box, 42, 74, 60, 10, rest, 24, 60)
    on.fill(theme.NIGHT)
    _steps(on, steps, page, unit)
    shapes.write(on, title.inflate(0, -10 * unit), page.title, theme.BRASS, Face.SIGN)
    shapes.fill(on, detail, page.detail, theme.CREAM, tallest=32 * unit)
    if page.choices:
        return _choices(on, body, page, unit) | _buttons(on, foot, page, unit)
    split = shapes.columns if body.w > body.h else shapes.rows
    shown, _, lines = split(body, 56, 3, 41)
    if page.address:
        code, spelled = shapes.rows(shown, shown.h - 30 * unit, 30 * unit)
        draw_qr(on, code, page.address)
        shapes.write(on, spelled, page.address, theme.MIST)
    elif page.picture:
        _picture(on, shown, page.picture, unit)
    else:
        shapes.plate(on, shown, theme.SLATE, 14 * unit)
    _lines(on, lines, page.lines, unit)
    return _buttons(on, foot, page, unit)


def _steps(on: Surface, box: Rect, page: FirstRunPage, unit: float) -> None:
    row = Rect(0, 0, min(box.w, 150 * unit * len(page.steps)), 34 * unit)
    row.midtop = box.midtop
    for step, place in zip(page.steps, shapes.columns(row, *[1] * len(page.steps)), strict=True):
        here, done = step is page.step, step.value < page.step.value
        pill = place.inflate(-8 * unit, 0)
        shapes.plate(
            on, pill, theme.BRASS if here else theme.BAIZE if done else theme.SLATE, pill.h
        )
        ink = theme.NIGHT if here else theme.CREAM if done else theme.MIST
        shapes.write(on, pill.inflate(-16 * unit, -8 * unit), words.STEPS[step], ink)


def _buttons(on: Surface, box: Rect, page: FirstRunPage, unit: float) -> Targets:
    back = Rect(box.topleft, (250 * unit, box.h))
    onward = back.move(box.w - back.w, 0)
    shapes.plate(on, onward, theme.BRASS, 14 * unit)
    shapes.write(on, onward.inflate(-24 * unit, -22 * unit), page.onward, theme.NIGHT)
    if not page.can_go_back:
        return {Button.OK: onward}
    shapes.plate(on, back, theme.SLATE, 14 * unit)
    shapes.write(on, back.inflate(-24 * unit, -22 * unit), words.BACK, theme.CREAM)
    return {Button.OK: onward, Button.BACK: back}


def _choices(on: Surface, box: Rect, page: FirstRunPage, unit: float) -> Targets:
    cards = shapes.grid(box, len(page.choices), 1, 16 * unit)
    for choice, card in zip(page.choices, cards, strict=True):
        chosen = choice.number == page.chosen
        edge = theme.BRASS if chosen else None
        shapes.plate(on, card, theme.BAIZE if chosen else theme.SLATE, 16 * unit, edge, 5 * unit)
        _card(on, card.inflate(-28 * unit, -28 * unit), choice, unit)
    return {choice.number: card for choice, card in zip(page.choices, cards, strict=True)}


def _card(on: Surface, box: Rect, choice: Option, unit: float) -> None:
    if not choice.label:
        shapes.write(on, box.inflate(0, -box.h * 0.2), str(choice.number), theme.CREAM, Face.SIGN)
        return
    label_h = min(42 * unit, box.h * 0.2)
    label, rest = shapes.rows(box, label_h, box.h - label_h)
    shapes.write(on, label, choice.label, theme.CREAM)
    if choice.picture:
        shown, rest = shapes.rows(rest, 72, 28) if choice.note else (rest, rest)
        _picture(on, shown.inflate(0, -12 * unit), choice.picture, unit)
    if choice.note:
        shapes.fill(on, rest, choice.note, theme.CREAM, tallest=28 * unit)


def _picture(on: Surface, box: Rect, seen: SetUp | Way, unit: float) -> None:
    if isinstance(seen, Way):
        frame = (drawn := drawing(seen.name.lower())).get_rect().fit(box)
        on.blit(pygame.transform.smoothscale(drawn, frame.size), frame)
        return
    height, width = seen.picture.shape[:2]
    frame = Rect(0, 0, width, height).fit(box)
    picture = pygame.image.frombuffer(seen.picture[..., ::-1].tobytes(), (width, height), "RGB")
    on.blit(pygame.transform.smoothscale(picture, frame.size), frame)
    scale = frame.w / width
    on.set_clip(frame)
    for pad in seen.pads:
        if corners := [(frame.x + x * scale, frame.y + y * scale) for x, y in pad.outline]:
            colour = theme.BRASS if pad.advice else theme.MINT
            pygame.draw.polygon(on, colour, corners, max(2, round(4 * unit)))
    on.set_clip(None)


def _lines(on: Surface, box: Rect, lines: tuple[Caption, ...], unit: float) -> None:
    height = box.h // max(_LEAST_LINES, len(lines))
    top = box.centery - height * len(lines) // 2
    for number, line in enumerate(lines):
        row = Rect(box.x, top + number * height, box.w, height)
        if line.seat:
            side = min(48 * unit, height * 0.86)
            mark, row = shapes.columns(row, side * 1.3, row.w - side * 1.3)
            shapes.badge(on, shapes.square((mark.x + side / 2, mark.centery), side), line.seat)
        colour = theme.MINT if line.done else theme.CREAM
        shapes.fill(on, row, line.text, colour, tallest=32 * unit, align="midleft")
