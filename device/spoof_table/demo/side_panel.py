"""The demo's side panel: the camera's view, your fist, and a keypad to click."""

from dataclasses import dataclass

import cv2
import pygame
from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.lettering import Face
from spoof_table.values.inputs import Button, Key
from spoof_vision.arrays import Picture

FIST_KEYS = "ZXCV"
_KEYPAD: tuple[tuple[Key, ...], ...] = (
    (1, 2, 3, Button.UP),
    (4, 5, 6, Button.DOWN),
    (7, 8, 9, Button.MENU),
    (Button.BACK, 0, Button.OK),
)
_HELP = (
    "Enter is OK. Type a call, or click it",
    "Backspace is Back. M is the menu",
    "Tab, or a click, picks another seat",
)


@dataclass(frozen=True)
class SidePanel:
    """What the side panel shows."""

    seat: int
    most: int
    held: int | None  # None until you have chosen
    may_change: bool
    may_skip: bool


@dataclass(frozen=True)
class SideTargets:
    """Where the side panel can be clicked."""

    keys: dict[Key, Rect]
    coins: dict[int, Rect]
    skip: Rect | None


def draw_side_panel(on: Surface, panel: SidePanel, frame: Picture) -> SideTargets:
    on.fill(theme.SLATE)
    page = on.get_rect().inflate(-24, -16)
    parts = shapes.rows(page, 4, 27, 2, 4, 9, 4, 2, 4, 30, 2, 11)
    camera_title, camera, _, fist_title, fist, fist_hint, _, keypad_title, keypad, _, hints = parts
    shapes.write(on, camera_title, "The overhead camera (drawn)", theme.BRASS)
    box = Rect((0, 0), frame.shape[1::-1]).fit(camera)
    small = cv2.resize(frame[::2, ::2], box.size, interpolation=cv2.INTER_AREA)
    on.blit(pygame.image.frombuffer(small.tobytes(), box.size, "BGR"), box)

    shapes.write(
        on,
        fist_title,
        "Only the house is left" if panel.may_skip else "Coins in your fist",
        theme.BRASS,
    )
    coins = dict(enumerate(shapes.columns(fist, *[1] * (panel.most + 1))))
    if panel.may_skip:
        coins = {}
        _key(on, fist, "Skip ahead (S)", chosen=True)
    elif panel.may_change and panel.held is None:
        shapes.plate(on, fist, theme.MINT, 10)
    for count, place in coins.items():
        _key(on, place, str(count), chosen=count == panel.held, live=panel.may_change)
    hint = f"Click, or {' '.join(FIST_KEYS[: panel.most + 1])}, before the first call"
    locked = panel.held is not None and not panel.may_change
    shapes.write(
        on,
        fist_hint.inflate(0, -4),
        "Fists are out: no changing now" if locked else hint * (not panel.may_skip),
        theme.MIST,
    )

    shapes.write(on, keypad_title, f"Seat {panel.seat}'s keypad", theme.BRASS)
    keys: dict[Key, Rect] = {}
    for row, line in zip(_KEYPAD, shapes.rows(keypad, 1, 1, 1, 1), strict=True):
        keys.update(
            zip(row, shapes.columns(line, *(1 + (key is Button.OK) for key in row)), strict=True)
        )
    for key, place in keys.items():
        _key(on, place, "OK" if key is Button.OK else str(key).title(), chosen=key is Button.OK)
    for line_of_help, place in zip(_HELP, shapes.rows(hints, 1, 1, 1), strict=True):
        shapes.write(on, place.inflate(0, -4), line_of_help, theme.MIST)
    return SideTargets(keys, coins, fist if panel.may_skip else None)


def _key(on: Surface, place: Rect, label: str, *, chosen: bool, live: bool = True) -> None:
    box = place.inflate(-6, -6)
    shapes.plate(on, box, theme.BRASS if chosen else theme.NIGHT, 8)
    ink = theme.NIGHT if chosen else theme.CREAM if live else theme.ASH
    shapes.write(
        on, box.inflate(-8, -box.h * 0.35), label, ink, Face.SIGN if label.isdigit() else Face.PLAIN
    )
