"""What a finished game adds to each player's record."""

from collections.abc import Iterator
from typing import NamedTuple

from spoof_table.rules.evening import Evening
from spoof_table.rules.house import Forfeit
from spoof_table.rules.round import Player


class PlayerResult(NamedTuple):
    """What one finished game adds to one player's record."""

    player: Player
    lost: bool
    fair_share: float  # the chance of losing, had it been drawn by lot
    rounds_bought: int
    first_out: bool
    spoofs: int  # exits on that call
    full_houses: int
    bum_shouts: int  # whether or not the house minds them
    proposed: bool
    house_player: bool


def results(evening: Evening, proposer: Player | None) -> Iterator[PlayerResult]:
    """None for a void game, nor for anyone who was excused from it."""
    game = evening.game
    if not game or not game.ending or not (pays := game.ending.pays):
        return
    played = [p for p in game.players if p not in game.gone or p in game.exits or p in pays]
    for player in played:
        out, lost = game.exits.get(player), player in pays
        yield PlayerResult(
            player,
            lost,
            fair_share=len(pays) / len(played),
            rounds_bought=game.forfeits * (lost and game.house.forfeit == Forfeit.ROUND),
            first_out=player == next(iter(game.exits), None),
            spoofs=out is not None and out.total == 0,
            full_houses=out is not None and out.total == out.round.full_house,
            bum_shouts=sum(
                v.round.called[player] not in v.round.possible_totals(v.hands[player].coins)
                for v in game.verdicts
                if player in v.hands
            ),
            proposed=player == proposer,
            house_player=evening.people[player].house_player,
        )
