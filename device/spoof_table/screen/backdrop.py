"""Oak and baize, under a lamp."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from spoof_table.screen import shapes, theme
from spoof_table.screen.layout import Layout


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
    x, y = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(-1, 1, 36), indexing="ij")
    glow = np.repeat((255 - 70 * (x**2 + y**2))[..., None], 3, axis=2).astype(np.uint8)
    lamp = pygame.transform.smoothscale(pygame.surfarray.make_surface(glow), table.size)
    backdrop.blit(lamp, table, special_flags=pygame.BLEND_RGB_MULT)
    backdrop.fill(theme.NIGHT, special_flags=pygame.BLEND_RGB_MAX)
    return backdrop
