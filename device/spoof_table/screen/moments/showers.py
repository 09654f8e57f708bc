"""The coins that rain on a loser, and the confetti for whoever goes out."""

from collections.abc import Iterator
from functools import cache
from random import Random

from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme

RAIN_S, CONFETTI_S = 3.0, 1.5
_COINS, _SCRAPS = 36, 36
_FALL = 0.4  # of the rain, for each coin


def falling(over: Rect, progress: float, unit: float) -> Iterator[tuple[int, Rect]]:
    for coin, (x, dropped, size) in enumerate(_lots(_COINS)):
        if 0 < (fallen := (progress - dropped * (1 - _FALL)) / _FALL) < 1:
            side = (32 + 12 * int(size * 3)) * unit
            y = over.y - side + fallen * (0.3 + 0.7 * fallen) * (over.h + 2 * side)
            yield coin, shapes.square((over.x + x * over.w, y), side)


def thrown(start: Rect, over: Rect, progress: float, unit: float) -> Iterator[tuple[int, Rect]]:
    """Each scrap goes up from `start`, and has fallen past the foot of `over` by the end."""
    for scrap, (across, high, size) in enumerate(_lots(_SCRAPS) if 0 < progress < 1 else ()):
        drift = over.x + across * over.w - start.centerx
        rise = (0.4 + 0.55 * high) * (start.centery - over.top)
        sink = (over.bottom + 20 * unit - start.centery) * progress**2
        x = start.centerx + drift * progress**0.7
        y = start.centery + sink - 4 * rise * progress * (1 - progress)
        yield scrap, shapes.square((x, y), (18 + 8 * int(size * 3)) * unit)


def draw_coin(on: Surface, box: Rect) -> None:
    shapes.plate(on, box, theme.BRASS, box.w / 2, theme.OAK, box.w / 12)
    face = shapes.square(box.center, box.w * 0.6)
    shapes.plate(on, face, theme.BRASS, face.w / 2, theme.DULL_BRASS, box.w / 20)


@cache
def _lots(count: int) -> list[tuple[float, float, float]]:
    dice = Random(0)
    return [(dice.random(), dice.random(), dice.random()) for _ in range(count)]
