"""What lies behind everything else: oak and baize under a lamp, or a moment's colours."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.layout import Layout

_RAY_DEGREES = 10


def draw_backdrop(on: Surface, box: Rect, seats: int, flat: bool) -> None:
    on.blit(_backdrop(box.size, seats, flat), box)


@lru_cache(maxsize=1)
def _backdrop(size: tuple[int, int], seats: int, flat: bool) -> Surface:
    layout, backdrop = Layout.of(size, seats, flat=flat), Surface(size)
    table, unit = layout.table, layout.unit
    if flat:  # it is let into a real table, which has its own edge
        backdrop.fill(theme.DARK_BAIZE)
    else:
        backdrop.fill(theme.NIGHT)
        baize = table.inflate(-36 * unit, -36 * unit)
        shapes.plate(backdrop, table, theme.OAK, min(table.size) * 0.42)
        shapes.plate(backdrop, baize, theme.BAIZE, min(baize.size) * 0.41, theme.BRASS, 2 * unit)
    backdrop.blit(_lamp(table.size, 70), table, special_flags=pygame.BLEND_RGB_MULT)
    backdrop.fill(theme.NIGHT, special_flags=pygame.BLEND_RGB_MAX)
    return backdrop


@dataclass(frozen=True)
class Backcloth:
    """What lies behind a moment: one colour, one for each side, or one with rays."""

    colour: theme.Colour
    other_side: theme.Colour | None = None
    rays: theme.Colour | None = None


def draw_stage(on: Surface, box: Rect, stage: Backcloth) -> None:
    on.blit(_stage(box.size, stage), box)


@lru_cache(maxsize=2)
def _stage(size: tuple[int, int], stage: Backcloth) -> Surface:
    backdrop, (width, height) = Surface(size), size
    backdrop.fill(stage.colour)
    if stage.other_side:
        slant = min(size) * 0.09
        split: list[tuple[float, float]]
        split = [(width / 2 + slant, 0), (width / 2 - slant, height), size, (width, 0)]
        if height > width:
            split = [(0, height / 2 + slant), (width, height / 2 - slant), size, (0, height)]
        pygame.draw.polygon(backdrop, stage.other_side, split)
    if stage.rays:
        centre, ray = Vector2(size) / 2, Vector2(width + height, 0)
        for angle in range(0, 360, _RAY_DEGREES * 2):
            edges = (centre + ray.rotate(angle + _RAY_DEGREES * side) for side in (-0.5, 0.5))
            pygame.draw.polygon(backdrop, stage.rays, [centre, *edges])
    backdrop.blit(_lamp(size, 105), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return backdrop


@lru_cache(maxsize=1)
def _lamp(size: tuple[int, int], dimming: int) -> Surface:
    """White in the middle, and darker by so much at the middle of each edge."""
    x, y = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(-1, 1, 36), indexing="ij")
    glow = np.repeat((255 - dimming * (x**2 + y**2))[..., None], 3, axis=2).astype(np.uint8)
    return pygame.transform.smoothscale(pygame.surfarray.make_surface(glow), size)
