"""What the table adds to a six-player game, on a fake clock. Players take 2 s for each thing."""

from pathlib import Path
from random import Random

from spoof_table.rules.good_play import choose_call, pick_coins
from spoof_table.script.runner import Script
from spoof_table.values.inputs import Press, keys_for
from spoof_table.values.view import Phase
from spoof_vision.reading import REST_S, Reading, Sighting, State

PLAYER_S = 2.0
SETTLING_S = 0.3  # the camera's, at the most


def added_share(games: int) -> float:
    """The only presses are the calls: a table that wanted any other would fail the assertion."""
    dice, by_hand, at_the_table = Random(1), 0.0, 0.0
    for _ in range(games):
        script = Script([], Path())
        script.play("players A B C D E F")
        script.play("start A")
        referee, clock, post = script.referee, script.clock, script.loop.post
        began = clock()
        while round_ := referee.evening.round:
            held = {player: pick_coins(round_, dice) for player in round_.players}
            for player in round_.players:
                assert referee.evening.round
                call = choose_call(referee.evening.round, held[player], dice)
                # A first call that is taken for the last hand is keyed again, at the table's cost.
                while referee.evening.round.caller == player:
                    clock.advance(PLAYER_S)
                    for key in keys_for(call):
                        post(Press(player, key))
                    script.loop.turn(clock())
            clock.advance(PLAYER_S + SETTLING_S)
            for player, coins in held.items():
                post(Sighting(player, _laid(coins), rested=False))
            clock.advance(REST_S)
            for player, coins in held.items() if referee.hands_due else ():
                post(Sighting(player, _laid(coins)))
            clock.run_while(lambda r=referee: r.phase is Phase.REVEALING and not r.needs_a_player)  # type: ignore[misc]
            assert referee.phase is not Phase.REVEALING
            by_hand += PLAYER_S * (len(held) + 1)
        at_the_table += clock() - began
    return at_the_table / by_hand - 1


def _laid(coins: int) -> Reading:
    return Reading(State.COINS if coins else State.PALM, coins, squared=coins > 0)


def report(games: int = 50) -> str:
    return f"The table adds {added_share(games):.0%} to a six-player game ({games} games)."
