"""The house's own players: their fists, and when they call."""

import math

from spoof_table.referee.state import TableState
from spoof_table.rules import moves
from spoof_table.rules.good_play import choose_call, coins_behind, pick_coins
from spoof_table.rules.round import Player
from spoof_table.rules.verdict import Hand

FISTS_OUT_S = 4.0  # people need time to pick their coins before the first call
THINK_S = 2.0  # and the last caller keeps the whole of the time to take a call back


class HousePlayers:
    """Picks the coins and the calls of the house's own players."""

    def __init__(self, state: TableState) -> None:
        self.fists: dict[Player, int] = {}  # and, in the demo, the people's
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

    @property
    def alone(self) -> bool:
        """Whether no person is left in the round."""
        round_ = self._state.evening.round
        return round_ is not None and all(map(self._state.is_house, round_.players))

    def move_at_once(self) -> None:
        round_ = self._state.evening.round
        if round_ and not round_.caller:
            self._state.play(
                moves.Open({p: Hand(self.fists[p], keyed=True) for p in round_.players})
            )
        else:
            self.call_if_due(math.inf)

    def call_if_due(self, waited_s: float) -> None:
        state, round_ = self._state, self._state.evening.round
        if not round_ or not round_.caller or not state.is_house(round_.caller):
            return
        if waited_s < (THINK_S if round_.coins_fixed else FISTS_OUT_S):
            return
        held = None if round_.blind else self.fists[round_.caller]
        state.play(moves.Call(round_.caller, choose_call(round_, held, state.dice)))
