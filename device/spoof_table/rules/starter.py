"""Who calls first in a game, where the rules or the dice can say without asking anyone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from spoof_table.rules.evening import Evening
from spoof_table.rules.round import Player


@dataclass(frozen=True)
class Toss:
    """One throw of odd one out."""

    heads: dict[Player, bool]

    @property
    def match_that(self) -> bool:
        return len(self.heads) == 2

    @property
    def left(self) -> tuple[Player, ...]:
        """Who goes again or, if only one, who starts."""
        if self.match_that:
            first, second = self.heads
            return (second if self.heads[first] == self.heads[second] else first,)
        heads = tuple(player for player, head in self.heads.items() if head)
        tails = tuple(player for player, head in self.heads.items() if not head)
        return tails if len(tails) == 1 else heads or tails


def odd_one_out(players: Sequence[Player], dice: Random) -> Iterator[Toss]:
    while len(players) > 1:
        toss = Toss({player: dice.random() < 0.5 for player in players})
        yield toss
        players = toss.left


def replay_starter(evening: Evening) -> Player | None:
    """A void game is played again with the same first caller."""
    game = evening.game
    void = game and game.ending and not game.ending.pays
    return evening.next_contender(game.starter) if game and void else None


def first_out(evening: Evening) -> Player:
    game = evening.game
    assert game
    assert game.ending
    return evening.next_contender(next(iter(game.exits), game.ending.loser))
