"""The house's own players: their fists, and when they call."""

from spoof_table.referee.state import TableState
from spoof_table.rules import moves
from spoof_table.rules.good_play import choose_call, coins_behind, pick_coins
from spoof_table.rules.round import Player

FISTS_OUT_S = 4.0  # people need time to pick their coins before the first call
THINK_S = 2.0  # and the last caller keeps the whole of the time to take a call back


class HousePlayers:
    """Picks the coins and the calls of the house's own players."""

    def __init__(self, state: TableState) -> None:
        self.fists: dict[Player, int] = {}
        self._state = state

    def fill_fists(self) -> None:
        state, round_ = self._state, self._state.evening.round
        if not round_ or round_.blind:
            return
        for place, player in enumerate(round_.players):
            if not state.is_house(player) or player in self.fists:
                continue
            if player in round_.called:
                self.fists[player] = coins_behind(round_, place, state.dice)
            else:
                self.fists[player] = pick_coins(round_, state.dice)

    def call_if_due(self, waited_s: float) -> None:
        state, round_ = self._state, self._state.evening.round
        if not round_ or not round_.caller or not state.is_house(round_.caller):
            return
        if waited_s < (THINK_S if round_.coins_fixed else FISTS_OUT_S):
            return
        held = None if round_.blind else self.fists[round_.caller]
        state.play(moves.Call(round_.caller, choose_call(round_, held, state.dice)))
