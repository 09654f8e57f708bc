"""The coins that rain on a loser."""

from collections.abc import Iterator
from random import Random

from pygame import Rect, Surface

from spoof_table.screen import shapes, theme

SHOWER_S = 2.4
_COINS = 28
_FALL = 0.45  # of the shower, for each coin


def falling(over: Rect, progress: float, unit: float) -> Iterator[tuple[int, Rect]]:
    dice = Random(0)
    for coin in range(_COINS):
        x, dropped, size = dice.random(), dice.random() * (1 - _FALL), dice.choice((26, 34, 42))
        if 0 < (fallen := (progress - dropped) / _FALL) < 1:
            centre = over.x + x * over.w, over.y + fallen * fallen * over.h
            yield coin, shapes.square(centre, size * unit)


def draw_coin(on: Surface, box: Rect) -> None:
    shapes.plate(on, box, theme.BRASS, box.w / 2, theme.OAK, box.w / 12)
