"""One set of calls: whose turn it is, and what may be called."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import TypeAlias

from spoof_table.rules.house import House

# A person, not a seat: the number stays with them wherever they sit.
Player: TypeAlias = int


class Refusal(StrEnum):
    """Why a call cannot be made."""

    TAKEN = auto()
    RANGE = auto()
    LIMIT = auto()
    TURN = auto()


@dataclass(frozen=True)
class Round:
    """The players who are still in, and their calls so far."""

    house: House
    players: tuple[Player, ...]  # in calling order
    calls: tuple[int, ...] = ()

    @cached_property
    def full_house(self) -> int:
        return self.house.coins * len(self.players)

    @cached_property
    def caller(self) -> Player | None:
        """Whose call it is; nobody's once the last call is in."""
        return next(iter(self.players[len(self.calls) :]), None)

    @cached_property
    def called(self) -> dict[Player, int]:
        return dict(zip(self.players, self.calls, strict=False))

    @property
    def blind(self) -> bool:
        """Whether the next call comes before anyone has picked their coins."""
        return self.house.blind_first_call and not self.calls

    @property
    def coins_fixed(self) -> bool:
        """Whether a call has been made with all the fists out."""
        return len(self.calls) > self.house.blind_first_call

    @cached_property
    def open_calls(self) -> list[int]:
        return [call for call in range(self.full_house + 1) if not self.refusal(call)]

    @cached_property
    def slots(self) -> set[int]:
        """Free numbers with a taken one on either side."""
        return {call + 1 for call in self.calls if call + 2 in self.calls} - set(self.calls)

    def refusal(self, call: int) -> Refusal | None:
        last_two = len(self.players) == 2
        if not 0 <= call <= self.full_house:
            return Refusal.RANGE
        if call in self.calls and (last_two or not self.house.duplicates):
            return Refusal.TAKEN
        limited = self.house.two_player_limit and last_two and not self.calls
        return Refusal.LIMIT if limited and call in (0, self.full_house) else None

    def refusal_to_fix(self, player: Player, call: int) -> Refusal | None:
        """Why this player's call could not have been that one, given all the others."""
        if player not in self.called:
            return Refusal.TURN
        others = tuple(theirs for other, theirs in self.called.items() if other != player)
        alone = replace(self, calls=()).refusal(call) if player == self.players[0] else None
        with_others = replace(self, calls=others).refusal(call)
        return alone or with_others

    def with_call(self, player: Player, call: int) -> "Round":
        return replace(self, calls=tuple((self.called | {player: call}).values()))

    def possible_totals(self, held: int) -> range:
        """For someone holding this many. Any other call is a bum shout."""
        return range(held, held + self.full_house - self.house.coins + 1)


def clockwise_from(player: Player, players: Sequence[Player]) -> tuple[Player, ...]:
    place = players.index(player)
    return (*players[place:], *players[:place])
