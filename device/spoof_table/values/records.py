"""What the referee reports: the rules' own events, and those that only a table has."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias

from spoof_table.rules.evening import Evening
from spoof_table.rules.events import Event
from spoof_table.rules.moves import Move
from spoof_table.rules.round import Player, Refusal
from spoof_table.rules.starter import Toss


class Doubt(StrEnum):
    """Why a hand could not be read."""

    UNSURE = auto()
    CLOSED = auto()
    BARE = auto()
    LEFT_OVER = auto()
    NO_CAMERA = auto()


@dataclass(frozen=True)
class Refused:
    player: Player
    why: Refusal
    number: int


@dataclass(frozen=True)
class Asked:
    player: Player
    why: Doubt


@dataclass(frozen=True)
class ShowNext:
    player: Player


@dataclass(frozen=True)
class FistMoved:
    player: Player


@dataclass(frozen=True)
class Objection:
    reason: str


@dataclass(frozen=True)
class Idle:
    """The table asks whether to carry on."""


@dataclass(frozen=True)
class Resumed:
    """The table has come back, to the evening that it had stored."""


@dataclass(frozen=True)
class Reseat:
    """The keypads are to forget their seats, and ask again."""


_OfTheTable: TypeAlias = Objection | Idle | Resumed | Reseat
Remark: TypeAlias = Refused | Asked | ShowNext | FistMoved | Toss | _OfTheTable
Happening: TypeAlias = Event | Remark


@dataclass(frozen=True)
class Record:
    """A move must be stored before its happenings are announced."""

    move: Move | None
    happenings: tuple[Happening, ...]
    evening: Evening  # as the move left it
