"""Films one plain reveal at a full table, for timing the watcher."""

from collections.abc import Collection

import numpy as np
from numpy.random import Generator

from benchmarks.films.collage import Collage
from benchmarks.films.game import Game
from benchmarks.films.parts import Between, Part, Way
from benchmarks.films.props import Purse
from spoof_vision.reading import MOST_THAT_COUNT
from spoof_vision.watching.watcher import Watcher

SEATS = 8
FRAMES_A_SECOND = 15


class _OnTheSquares(Collage):
    """Everybody lays coins at an ordinary pace, and nothing goes wrong."""

    def cast(self, dice: Generator, seats: Collection[int]) -> list[Part]:
        held = dice.integers(1, MOST_THAT_COUNT + 1, len(seats)).tolist()
        return [
            Part(seat, coins, Way.SQUARES, dice.uniform(0.4, 0.9), Between.BUSY)
            for seat, coins in zip(seats, held, strict=True)
        ]


def one_reveal(watcher: Watcher, seed: int) -> Collage:
    """Eight hands on the squares, from bare pads to bare pads, before a watcher that is new.

    The film's `costs` time the watcher apart from the filming, and its `frame` is the last.
    """
    film = _OnTheSquares(np.random.default_rng(seed), SEATS, watcher, Purse())
    next(Game(seed, film, FRAMES_A_SECOND, SEATS).rounds())
    return film
