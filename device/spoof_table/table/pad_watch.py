"""Remarks on the pads during the calls, without a hint of what is on them."""

from spoof_table.rules.round import Player
from spoof_table.table.pads import EARLY_S, Pads
from spoof_table.table.state import TableState
from spoof_table.values.records import FistMoved, Uncleared
from spoof_vision.reading import SHARED_PAD, Sighting, State

PICKING_UP_S = 3.0  # after a total, before anybody is told to clear their pad
LYING_S = 1.5


class PadWatch:
    """Notices a fist that leaves its pad, and rules out what lies on a pad that should be clear."""

    def __init__(self, state: TableState, pads: Pads) -> None:
        self.uncleared: list[Player] = []
        self.shared_uncleared = False
        self._state, self._pads = state, pads
        self._last: dict[int, State] = {}  # of each pad, when it was still and in view

    def see(self, sighting: Sighting) -> None:
        evening, reading = self._state.evening, sighting.reading
        if reading.state is State.MOVING or reading.hindrance:
            return
        before, self._last[sighting.seat] = self._last.get(sighting.seat), reading.state
        round_, player = evening.round, evening.seated.get(sighting.seat)
        if not (round_ and round_.caller and player in round_.players):
            return
        gone = (before, reading.state) == (State.FIST, State.BARE)
        if gone and round_.house.steady_fists and round_.coins_fixed:
            self._state.remark(FistMoved(player))

    def tick(self, turn_s: float) -> None:
        state, round_ = self._state, self._state.evening.round
        if not round_ or not round_.caller or (not round_.calls and turn_s < PICKING_UP_S):
            self.uncleared, self.shared_uncleared = [], False
            return
        # Whoever opens on hearing the last call is not to be told to put their hand away.
        allowed_s = EARLY_S if round_.caller == round_.players[-1] else LYING_S
        self.shared_uncleared = self._pads.lain_for(SHARED_PAD, state.now) > allowed_s
        if self.shared_uncleared:
            self._pads.discount_at(SHARED_PAD)
        told, self.uncleared = self.uncleared, []
        for player in round_.players:
            lain_s = self._pads.lain_for(state.evening.seat_of[player], state.now)
            if lain_s > allowed_s and not state.is_house(player):
                self.uncleared.append(player)
                if player not in told:
                    self._pads.discount_at(state.evening.seat_of[player])
                    state.remark(Uncleared(player))
