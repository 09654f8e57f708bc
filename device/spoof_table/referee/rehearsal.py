"""The house plays for a championship's entrants.

Every choice follows from the seed and the position, so a table that is killed and comes back
plays the very same game.
"""

from random import Random

from spoof_table.referee.parts import parts_of
from spoof_table.referee.referee import Referee
from spoof_table.rules import moves
from spoof_table.rules.good_play import choose_call, pick_coins
from spoof_table.rules.verdict import Hand


def rehearse(referee: Referee, seed: int) -> bool:
    """Makes the next move. False if the table has no school to play."""
    flow = parts_of(referee)
    evening, school = flow.evening, flow.school_play.school
    if flow.held_up:
        return True
    if not (game := evening.game) or not (round_ := game.round):
        if not (school and school.next_game):
            return flow.change_over()
        flow.state.dice = Random(f"{seed} {school.label} {len(school.orders)}")
        flow.propose(school.line_up(school.next_game)[0])
        return True
    if not (fixture := game.fixture):
        return False
    position = f"{seed} {fixture.school} {fixture.number} {fixture.players} {len(game.verdicts)}"
    fists = Random(position)
    held = {player: pick_coins(round_, fists) for player in round_.players}
    if caller := round_.caller:
        dice = Random(f"{position} {caller}")
        call = choose_call(round_, None if round_.blind else held[caller], dice)
        referee.submit(moves.Call(caller, call))
    else:
        referee.submit(moves.Open({p: Hand(coins, keyed=True) for p, coins in held.items()}))
    return True
