"""Everything that can change an evening. Replaying these rebuilds it exactly.

The journal stores them under these names, so a field may be added but never renamed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from spoof_table.rules.fixture import Fixture
from spoof_table.rules.house import House
from spoof_table.rules.round import Player
from spoof_table.rules.verdict import Hand


@dataclass(frozen=True)
class Person:
    """Somebody at the table. One with no name goes by the number of their seat."""

    name: str = ""
    house_player: bool = False


@dataclass(frozen=True)
class Sit:
    """Take a seat, as a newcomer or on coming back."""

    player: Player
    seat: int
    person: Person


@dataclass(frozen=True)
class Name:
    """Put a name to a player, and so to all of their games."""

    player: Player
    name: str  # empty, to go back to the seat's number


@dataclass(frozen=True)
class Leave:
    """Get up from the table. One who has stepped away may later leave the match, or go home."""

    player: Player
    concedes: bool = False
    voids: bool = False  # a game that this would end; otherwise whoever is left in it pays
    keeps_seat: bool = False  # and their place in the match, to come back to
    leaves_match: bool = False  # though keeping the seat, so that the match need not wait


@dataclass(frozen=True)
class Swap:
    """Move to another seat. Anyone in it takes the mover's."""

    player: Player
    seat: int


@dataclass(frozen=True)
class Agree:
    """Play the coming games by these rules."""

    house: House


@dataclass(frozen=True)
class Start:
    """Whatever the dice decided is in the move, so that a replay needs none."""

    first: Player
    dare: str = ""
    proposer: Player | None = None
    fixture: Fixture | None = None
    sitting_out: Player | None = None  # to make the teams even


@dataclass(frozen=True)
class Call:
    """Call a total."""

    player: Player
    call: int


@dataclass(frozen=True)
class Seal:
    """Pick a hand in secret, with no coins. Nothing may tell of it before the hands open."""

    player: Player
    coins: int


@dataclass(frozen=True)
class Replay:
    """Start the round under way again, with new fists."""

    player: Player  # who asked, or whose hand nobody would agree to


@dataclass(frozen=True)
class TakeBack:
    """Withdraw the latest call."""

    player: Player


@dataclass(frozen=True)
class Open:
    """Every hand of the round, as counted."""

    hands: Mapping[Player, Hand]
    asked: tuple[Player, ...] = ()  # the camera could see their pads, but not count them
    corrected: tuple[Player, ...] = ()  # it was sure, and they keyed something else


@dataclass(frozen=True)
class Fix:
    """Correct a count in the last round that had a total."""

    player: Player
    coins: int
    late: bool = False  # it was begun in time, but the next round's calls are now all in
    voids: bool = False  # as for `Leave`, if it revives a game that players have since left


@dataclass(frozen=True)
class FixCall:
    """Correct a call that was keyed wrongly."""

    player: Player
    call: int
    judged: bool  # in the last round that had a total, and not in the one under way


@dataclass(frozen=True)
class Reopen:
    """Put away a game that has had no total, and bring back the one before it, to be fixed."""


@dataclass(frozen=True)
class BowOut:
    """Settle a gentleman's exit."""

    sent_back: bool = False


@dataclass(frozen=True)
class Abandon:
    """Wipe the game on the table, finished or not, as if it had never been played."""


@dataclass(frozen=True)
class Chalk:
    """Rewrite the slate of the games before the one on the table."""

    losses: Mapping[Player, int]
    dry_leg: frozenset[Player] = frozenset()
    for_this_game: bool = False  # a game under way takes its dry leg and players from it
    in_the_match: frozenset[Player] = frozenset()  # though not in the game on the table
    puts_away: bool = False  # the finished game on the table, which these losses include


@dataclass(frozen=True)
class NewTable:
    """Clear the table of players and scores."""

    house: House


_OfPeople: TypeAlias = Sit | Name | Leave | Swap
_OfARound: TypeAlias = Seal | Call | TakeBack | Replay | Open | Fix | FixCall
_OfAGame: TypeAlias = Start | _OfARound | Reopen | BowOut | Abandon
Move: TypeAlias = _OfPeople | _OfAGame | Agree | Chalk | NewTable
