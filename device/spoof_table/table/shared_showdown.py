"""A reveal on one pad in the middle of the table, which is each player's in turn.

The camera cannot tell whose hand it sees. So the screen names one player at a time, and nothing
counts for that player until the pad has been bare since the hand before.
"""

import math
from collections.abc import Iterator, Sequence

from spoof_table.rules.round import Player, Round
from spoof_table.table.pads import EARLY_S, Pads
from spoof_table.table.showdown import PATIENCE_S, Showdown
from spoof_table.values.records import Asked, Disputed, Doubt, ShowNext
from spoof_vision.reading import SHARED_PAD, Sighting, State

BARE_S = 0.6  # longer than it takes to tip a hand out, or to put it down again
TOO_SOON_S = 0.3  # after a player is named: a hand that comes sooner was already on its way
KEYED_TURN_S = 2.5  # somebody who has keyed their hand may show it as well


class SharedShowdown(Showdown):
    """`people` are the players with real hands to show, in calling order."""

    def __init__(self, round_: Round, people: Sequence[Player], pads: Pads, now: float) -> None:
        self._people = people
        self.holder, *self._queue = people  # whose turn it is on the pad, and who are to come
        self.used = bool(pads.shown_early(SHARED_PAD))  # in this turn
        # If a hand has come and gone already, what lies there now may be the second player's.
        if self.used and now - pads.cleared_at.get(SHARED_PAD, -math.inf) < EARLY_S:
            pads.discount_at(SHARED_PAD)
        self._done_at = math.inf  # since when the holder's hand has been known
        self._opens_at = -math.inf  # from when what is on the pad is the holder's
        self._bare_since = math.inf
        self._blind = False  # so nobody knows whose turn it is, and the rest are keyed
        super().__init__(round_, dict.fromkeys(round_.players, SHARED_PAD), pads, now)
        if pads.left_over(SHARED_PAD):
            self._opens_at = math.inf
        if latest := pads.latest.get(SHARED_PAD):
            self._note_if_bare(latest, now)
        self._blind = bool(pads.fault or (latest and latest.reading.flaw))

    @property
    def in_turn(self) -> bool:
        return not self._blind or super().in_turn

    @property
    def in_use(self) -> bool:
        """Whether hands are still being read from the pad."""
        return not self._blind

    @property
    def due(self) -> tuple[Player, ...]:
        if self._blind:
            return super().due
        players = self.round.players
        return players[: players.index(self._queue[0]) if self._queue else None]

    @property
    def next_to_show(self) -> Player | None:
        """Once the holder's hand is known."""
        to_come = (player for player in self._queue if player not in self._hands)
        return next(to_come, None) if self.holder in self._hands else None

    def see(self, sighting: Sighting, now: float) -> None:
        if sighting.seat != SHARED_PAD or self._blind:
            return
        if sighting.reading.flaw:
            self.lose_sight(now)
            return
        self._open_if_bare(now)
        self._note_if_bare(sighting, now)
        showing = self._showings[self.holder]
        if now >= self._opens_at and not self._pads.left_over(SHARED_PAD):
            self.used |= sighting.reading.shows_a_hand
            showing.may_be_anothers(sighting)
            showing.see(sighting, now)
            self._weigh(self.holder, now)
        elif sighting.reading.shows_a_hand:
            self._opens_at = math.inf

    def lose_sight(self, now: float) -> None:
        self._blind = True
        self._showings[self.holder].lose_sight(now)
        self._weigh(self.holder, now)

    def advance(self, now: float) -> Iterator[Asked | Disputed | ShowNext]:
        self._open_if_bare(now)
        self._done_at = min(self._done_at, now) if self.holder in self._hands else math.inf
        if self._queue and not self._blind and self._turn_is_over(now):
            self.holder, self.used = self._queue.pop(0), False
            self._done_at = math.inf
            self._opens_at = now + TOO_SOON_S if self._is_bare(now) else math.inf
        yield from super().advance(now)

    def _turn_is_over(self, now: float) -> bool:
        done_s = now - self._done_at
        if self._showings[self.holder].looking or done_s < (0 if self.used else KEYED_TURN_S):
            return False
        return self._is_bare(now) or done_s >= PATIENCE_S

    def _note_if_bare(self, sighting: Sighting, now: float) -> None:
        bare = sighting.reading.state is State.BARE and sighting.reading.sure
        self._bare_since = min(self._bare_since, now) if bare else math.inf

    def _is_bare(self, now: float) -> bool:
        return now - self._bare_since >= BARE_S

    def _open_if_bare(self, now: float) -> None:
        if self._opens_at == math.inf and self._is_bare(now):
            self._opens_at = now

    def _may_open_early(self) -> Sequence[Player]:
        return [] if self._pads.left_over(SHARED_PAD) else [self.holder]

    def _is_called_on(self, player: Player) -> bool:
        if self._blind:
            return super()._is_called_on(player)
        return player == self.holder and player not in self._hands

    def _settles_at(self, player: Player) -> float:
        if player == self.holder and not self._blind:
            return super()._settles_at(player)
        return self.began

    def _doubt(self, player: Player, now: float) -> Doubt | None:
        if player not in self._people:
            return None
        if self._blind or player != self.holder:
            return Doubt.NO_CAMERA
        if self._opens_at == math.inf:
            return Doubt.LEFT_OVER
        return super()._doubt(player, now)
