"""What a player does in one round, and what the table made of it."""

from dataclasses import dataclass, field
from enum import StrEnum

from numpy.random import Generator

SLOWEST_S = 4.0  # from one coin to the next


class Way(StrEnum):
    SQUARES = "on the squares"
    PALM = "empty palm"
    HEAP = "heap in the palm"


class Between(StrEnum):
    """Where the hand is between one coin and the next."""

    BUSY = "hand busy over the pad"
    HOVERING = "hand hovering still"
    WITHDRAWN = "hand withdrawn"


class Mishap(StrEnum):
    RESTING_HAND = "hand left over the near edge"
    BUTTONS = "buttons"
    PINT = "pint"
    FOREARM = "forearm"
    NEIGHBOUR = "neighbour's palm"
    SHADOW = "passing shadow"
    REFLECTION = "lamp's reflection"
    SLID = "slid pad"
    KNOCK = "knocked camera"
    NEW_LIGHT = "change of light"
    FLICKER = "flicker"
    DARK = "lights out"


@dataclass
class Part:
    seat: int
    held: int
    way: Way
    pace_s: float
    between: Between
    mishaps: set[Mishap] = field(default_factory=set)
    asked: bool = False
    keyed: bool = False
    agreed: bool = False  # to, by another player
    counts: list[int] = field(default_factory=list)  # as each total of the round gave it

    @classmethod
    def of_anybody(cls, dice: Generator, seat: int, held: int) -> "Part":
        way = Way.SQUARES if held else Way.PALM
        between = list(Between)[dice.integers(len(Between))]
        return cls(seat, held, way, dice.uniform(0, SLOWEST_S), between)

    @property
    def wrong(self) -> bool:
        """Whether the count that stood is not what was held."""
        return bool(self.counts) and self.counts[-1] != self.held

    @property
    def late(self) -> bool:
        """Whether a coin came after the total, was put to the table, and then counted."""
        return not self.wrong and any(count != self.held for count in self.counts)

    @property
    def by_camera(self) -> bool:
        return bool(self.counts) and not (self.keyed or self.agreed or self.wrong or self.late)
