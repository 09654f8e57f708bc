"""What a seat can mean. `offers.py` says which of these it may, and `acting.py` does them."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from spoof_table.referee.dialogues.conversation import Question
from spoof_table.referee.reveal.showdown import Showdown
from spoof_table.referee.turn import Turn
from spoof_table.rules.round import Player

# Each names the very turn, reveal or question that it answers, so a late one answers nothing else.


@dataclass(frozen=True)
class MakeCall:
    """Call a total."""

    turn: Turn
    player: Player
    number: int


@dataclass(frozen=True)
class KeyHand:
    """Say how many coins a player held."""

    showdown: Showdown
    player: Player
    coins: int


@dataclass(frozen=True)
class SealHand:
    """Pick a hand in secret, with no coins."""

    turn: Turn
    player: Player
    coins: int


@dataclass(frozen=True)
class Answer:
    """Pick one of a question's options, or say OK to it."""

    question: Question
    number: int


@dataclass(frozen=True)
class Vote:
    """Yes or no, for one seat. This is the only way to agree to anything."""

    question: Question
    seat: int
    yes: bool


@dataclass(frozen=True)
class Close:
    """Put away a menu of one's own, or withdraw a request."""

    question: Question


@dataclass(frozen=True)
class Excuse:
    """Ask to play on without somebody who has walked off."""

    player: Player


@dataclass(frozen=True)
class ChangeRule:
    """Ask for another value of one setting, or for another `preset`."""

    setting: str
    value: str | None = None  # None to be asked which; empty for words that come with it


class Wish(Enum):
    """The intents that need no more said."""

    SIT = auto()
    COME_BACK = auto()
    START = auto()
    TAKE_BACK = auto()
    FIX = auto()
    MENU = auto()
    MY_NAME = auto()  # which is typed
    WAKE = auto()
    NEW_NIGHT = auto()
    CLEAR_THE_TABLE = auto()
    # These are about a phone's own hold on a seat, so `phones/seats.py` sees to them.
    STOP_ASKING = auto()
    MY_SEAT_BACK = auto()
    NOT_MY_SEAT = auto()


Intent: TypeAlias = (
    MakeCall | KeyHand | SealHand | Answer | Vote | Close | Excuse | ChangeRule | Wish
)
