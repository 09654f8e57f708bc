"""Finished games, boiled down to what a record, a true line or a recap can be made from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.game import Game, How
from spoof_table.rules.house import Forfeit
from spoof_table.rules.round import Player
from spoof_table.rules.verdict import Verdict
from spoof_table.text.spelling import folded

STRANGER: Player = 0  # somebody from another night, who is not here


@dataclass(frozen=True)
class RightCall:
    """A call that put its caller out."""

    player: Player
    call: int
    hands: int
    odds: float  # one in this many, given the caller's own hand and any others


@dataclass(frozen=True)
class PlayedDuel:
    """The rounds between the last two of a game."""

    winner: Player
    loser: Player
    rounds: int


@dataclass(frozen=True)
class PlayedGame:
    """A game that somebody lost."""

    players: frozenset[Player]  # but not those who were excused
    payers: frozenset[Player]
    rounds_each: int  # that the payers bought
    duel: PlayedDuel | None = None
    best_call: RightCall | None = None

    @classmethod
    def of(cls, game: Game | None) -> "PlayedGame | None":
        """None for one that is void, or not over."""
        if not game or not game.ending or not (pays := game.ending.pays):
            return None
        played = (p for p in game.players if p not in game.gone or p in game.exits or p in pays)
        calls = (_right_call(player, verdict) for player, verdict in game.exits.items())
        return cls(
            frozenset(played),
            frozenset(pays),
            game.forfeits * (game.house.forfeit == Forfeit.ROUND and not game.fixture),
            _duel(game),
            max(calls, key=lambda call: call.odds, default=None),
        )

    def renumbered(self, numbers: Mapping[Player, Player]) -> "PlayedGame":
        def now(player: Player) -> Player:
            return numbers.get(player, STRANGER)

        duel, call = self.duel, self.best_call
        return PlayedGame(
            frozenset(map(now, self.players)),
            frozenset(map(now, self.payers)),
            self.rounds_each,
            duel and replace(duel, winner=now(duel.winner), loser=now(duel.loser)),
            call and replace(call, player=now(call.player)),
        )


@dataclass(frozen=True, eq=False)
class Past:
    """The games before the one on the table, oldest first. Any change makes a new one."""

    tonight: tuple[PlayedGame, ...] | None = ()  # None until the journal has been read
    earlier: tuple[PlayedGame, ...] = ()  # the latest of other nights, of those looked up
    looked_up: frozenset[Player] = frozenset()
    whole: bool = False  # `earlier` goes back to their first games

    def after(self, move: moves.Move, before: Evening) -> "Past":
        tonight = self.tonight
        match move:
            case moves.NewTable():
                return Past()
            case moves.Name():
                return Past(tonight)
            case moves.Sit():
                return replace(self)
            case moves.Start():
                if tonight is not None and (played := PlayedGame.of(before.game)):
                    tonight = (*tonight, played)
                return replace(self, tonight=tonight)
            case moves.Reopen():
                if tonight and before.last_game and PlayedGame.of(before.last_game.game):
                    tonight = tonight[:-1]
                return replace(self, tonight=tonight)
        return self


def named_people(evening: Evening) -> dict[str, Player]:
    """By folded name. Of two numbers that one person has had, the one that they have now."""
    people = sorted(evening.people.items(), key=lambda pair: evening.how_current(pair[0]))
    return {folded(who.name): p for p, who in people if who.name and not who.house_player}


def _duel(game: Game) -> PlayedDuel | None:
    assert game.ending
    if not game.verdicts or game.ending.how is How.CONCEDED:
        return None
    last, loser = game.verdicts[-1], game.ending.loser
    pair = set(last.round.players)
    if len(pair) != 2 or loser not in pair or not (last.out in game.exits or last.forfeited_by):
        return None
    (winner,) = pair - {loser}
    return PlayedDuel(winner, loser, sum(set(v.round.players) == pair for v in game.verdicts))


def _right_call(player: Player, verdict: Verdict) -> RightCall:
    others, coins = len(verdict.hands) - 1, verdict.round.house.coins
    ways = _ways(others, coins, verdict.total - verdict.hands[player].coins)
    return RightCall(player, verdict.total, others + 1, (coins + 1) ** others / ways)


@cache
def _ways(hands: int, coins: int, total: int) -> int:
    """In which so many hands can come to that total."""
    if not hands or total < 0:
        return int(total == 0)
    return sum(_ways(hands - 1, coins, total - held) for held in range(coins + 1))
