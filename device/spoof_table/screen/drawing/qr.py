"""The way to the table's page, for a phone's camera."""

from functools import lru_cache

import pygame
import segno
from pygame import Rect, Surface

from spoof_table.screen.drawing import theme

_QUIET_MODULES = 3


def draw_qr(on: Surface, box: Rect, address: str) -> None:
    code = _code(address, min(box.size))
    on.blit(code, code.get_rect(center=box.center))


@lru_cache(maxsize=4)
def _code(address: str, most_px: int) -> Surface:
    modules = list(segno.make_qr(address, error="l").matrix_iter(border=_QUIET_MODULES))
    code = Surface((len(modules), len(modules)))
    for y, row in enumerate(modules):
        for x, dark in enumerate(row):
            code.set_at((x, y), theme.NIGHT if dark else theme.CREAM)
    # Whole pixels to a module, or a phone struggles.
    return pygame.transform.scale(code, [max(1, most_px // len(modules)) * len(modules)] * 2)
