"""The two kinds of film have this in common."""

from collections.abc import Collection
from typing import Protocol

from numpy.random import Generator

from benchmarks.films.parts import Part
from benchmarks.films.room import Room
from spoof_vision.arrays import Picture
from spoof_vision.reading import Sighting


class Film(Protocol):
    """One game's pictures, and the watching of them."""

    def cast(self, dice: Generator, seats: Collection[int]) -> list[Part]:
        """What each of these seats will do in the next round."""

    def roll(self, dice: Generator, room: Room) -> None:
        """Starts the acts of the room's round."""

    def watch(self, now: float, keen: Collection[int]) -> list[Sighting]:
        """Makes the next frame, and shows it to the watcher."""

    def view_of(self, seat: int) -> Picture:
        """What that frame had of one pad."""
