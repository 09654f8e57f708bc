"""Whose hand is on which pad: everybody has their own, or they take turns on one."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from spoof_table.referee.reveal.doubts import PATIENCE_S
from spoof_table.referee.reveal.pads import EARLY_S, Look, Pads
from spoof_table.rules.round import Player
from spoof_vision.reading import SHARED_PAD, Reading, Sighting, State

BARE_S = 0.6  # longer than it takes to tip a hand out, or to put it down again
TOO_SOON_S = 0.3  # after a player is named: a hand that comes sooner was already on its way
_NOT_THEIR_TURN = Look(Sighting(SHARED_PAD, Reading(State.BARE)), since=-math.inf)


class OwnPads:
    """What lies on a seat's pad is that player's."""

    holder = None

    def __init__(self, pad_of: Mapping[Player, int], pads: Pads) -> None:
        self.watched = frozenset(pad_of.values())
        self._pad_of, self._pads = pad_of, pads

    def shown_early(self, player: Player) -> list[Look]:
        return self._pads.shown_early(self._pad_of[player])

    def look(self, player: Player) -> Look | None:
        return self._pads.look(self._pad_of[player])

    def follow(self, done: Collection[Player], now: float) -> None:
        """There are no turns to keep."""


class SharedPad:
    """The camera cannot tell whose hand it sees.

    So the screen names one player at a time, and nothing counts for that player until the pad has
    been bare since the hand before.
    """

    watched = frozenset({SHARED_PAD})

    def __init__(self, people: Sequence[Player], pads: Pads, now: float) -> None:
        """`people` are the players with real hands to show, in calling order."""
        self._pads, self._turns = pads, [*people]  # those that are not yet over
        self._lost = False  # so nobody knows whose turn it is, and the rest are keyed
        self._done_at = math.inf  # since when the holder's hand has stood
        # If a hand has come and gone already, what lies there now may be the second player's.
        if (
            pads.shown_early(SHARED_PAD)
            and now - pads.cleared_at.get(SHARED_PAD, -math.inf) < EARLY_S
        ):
            pads.discount_at(SHARED_PAD)
        self._opens_at = math.inf if pads.left_over(SHARED_PAD) else -math.inf  # to the holder

    @property
    def holder(self) -> Player | None:
        """Whose turn it is."""
        return None if self._lost else self._turns[0]

    @property
    def next_up(self) -> Player | None:
        return next(iter(self._turns[1:]), None)

    def shown_early(self, player: Player) -> list[Look]:
        return self._pads.shown_early(SHARED_PAD) if player == self.holder else []

    def look(self, player: Player) -> Look | None:
        if self._lost and player in self._turns:
            return None
        if player != self.holder:
            return _NOT_THEIR_TURN
        look = self._pads.look(SHARED_PAD)
        return replace(look, left_over=True) if look and self._opens_at == math.inf else look

    def follow(self, done: Collection[Player], now: float) -> None:
        """Hands the pad on. `done` are those whose hands stand."""
        look = self._pads.look(SHARED_PAD)
        self._lost |= look is None or not self._pads.shared
        bare = look is not None and look.bare and now - look.since >= BARE_S
        if look and not look.bare and look.since < self._opens_at:
            self._opens_at = math.inf
        elif bare and self._opens_at == math.inf:
            self._opens_at = now
        self._done_at = min(self._done_at, now) if self.holder in done else math.inf
        if self.holder in done and self.next_up and (bare or now - self._done_at >= PATIENCE_S):
            del self._turns[0]
            self._done_at, self._opens_at = math.inf, now + TOO_SOON_S if bare else math.inf


PadPolicy: TypeAlias = OwnPads | SharedPad
