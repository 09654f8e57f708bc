"""What the camera last saw on each pad, and whether that can be this round's hand."""

import math
from collections import deque
from dataclasses import dataclass, field

from spoof_table.referee.state import TableState
from spoof_table.rules.round import Player
from spoof_table.values.health import Fault
from spoof_table.values.records import FistMoved, Uncleared
from spoof_vision.reading import MOVING, SHARED_PAD, UNLIT, Hindrance, Reading, Sighting, State

EARLY_S = 4.0  # people open on hearing the last call, which may be this long before it is keyed
_MOST_KEPT = 32


@dataclass(frozen=True)
class Look:
    """How one pad looks, and since when."""

    sighting: Sighting
    since: float
    left_over: bool = False  # what is on it is no hand of this reveal
    found: bool = True  # or else the camera has yet to say anything of it

    @property
    def reading(self) -> Reading:
        return self.sighting.reading

    @property
    def shared(self) -> bool:
        return self.sighting.seat == SHARED_PAD

    @property
    def unlit(self) -> bool:
        """Whether the light is so bad that the reading means nothing."""
        return self.reading.hindrance in UNLIT

    @property
    def shows_a_hand(self) -> bool:
        """A glass or a glare, with no coin to be seen, is not one."""
        hindered = self.reading.hindrance and not self.reading.coins
        return self.reading.shows_a_hand and not (self.unlit or hindered)

    @property
    def coins(self) -> int:
        return self.reading.coins if self.shows_a_hand else 0

    @property
    def clear(self) -> bool:
        """Whether a hand is in full view, and the camera is sure of it or has had a long look."""
        seen, reading = self.sighting, self.reading
        in_view = seen.steady and reading.shows_a_hand and not reading.hindrance
        return in_view and (reading.sure or seen.rested)

    @property
    def in_a_palm(self) -> bool:
        reading = self.reading
        held = reading.palm is not None and not (reading.squared or reading.hindrance)
        return held or reading.state is State.PALM

    @property
    def bare(self) -> bool:
        return self.reading.state is State.BARE and self.reading.hindrance in (
            None,
            Hindrance.GLARE,
        )


@dataclass
class _Lying:
    since: float
    in_hand: bool = True
    loose: int = 0  # coins that lay off the squares before the last call
    looks: deque[Look] = field(default_factory=lambda: deque(maxlen=_MOST_KEPT))


class Pads:
    """Follows each pad from when it shows coins or a palm until it is cleared."""

    def __init__(self) -> None:
        self.fault: Fault | None = None
        self.shared = False  # everybody shows on one pad
        self.cleared_at: dict[int, float] = {}
        self.latest: dict[int, Sighting] = {}
        self._since: dict[int, float] = {}  # when each pad came to look as it does
        self._lying: dict[int, _Lying] = {}
        self.unwatched: set[int] = set()  # since the camera failed, or the table was off

    def see(self, sighting: Sighting, now: float) -> None:
        seat, look = sighting.seat, Look(sighting, now)
        was = self.latest[seat].reading if seat in self.latest else None
        if not was or (was.answer, was.hindrance) != (look.reading.answer, look.reading.hindrance):
            self._since[seat] = now
        self.latest[seat] = sighting
        if look.shows_a_hand:
            since = -math.inf if seat in self.unwatched else now
            lying = self._lying.setdefault(seat, _Lying(since))
            lying.in_hand &= look.in_a_palm
            lying.looks.append(look)
            if lying.loose and look.reading.sure and look.coins > lying.loose:
                lying.since = -math.inf  # they were spares, and the hand has been laid among them
        elif not look.bare and (look.reading.hindrance or look.reading.state is State.MOVING):
            return  # which says nothing of what lies there
        # A fist may be resting on top of old coins, so only a bare pad shows that they are gone.
        elif seat in self._lying and (look.bare or self._lying[seat].in_hand):
            del self._lying[seat]
            self.cleared_at[seat] = now
        self.unwatched.discard(seat)

    def look(self, seat: int) -> Look | None:
        """None for a pad that the camera cannot read at all."""
        sighting = self.latest.get(seat)
        if self.fault or (sighting and sighting.reading.flaw):
            return None
        if not sighting:
            return Look(Sighting(seat, MOVING, steady=False), -math.inf, found=False)
        return Look(sighting, self._since[seat], self.left_over(seat))

    def report(self, fault: Fault | None) -> None:
        self.fault = fault
        if fault:
            self.unwatched.update(self.latest)
            self.latest.clear()

    def share(self, *, shared: bool) -> None:
        """The pads that were in use are watched no longer."""
        self.shared = shared
        self.latest.clear()
        self._lying.clear()
        self.unwatched = set(range(1, SHARED_PAD + 1))

    def discount(self, before: float = math.inf) -> None:
        """What has lain on a pad since before this time is not the hand of the coming reveal."""
        for lying in self._lying.values():
            if lying.since < before:
                lying.since = -math.inf

    def note_a_call(self, *, last: bool) -> None:
        """Spares are dropped anywhere on a pad. A hand is held out, or laid on the squares."""
        for lying in self._lying.values():
            look = lying.looks[-1]
            if look.reading.sure and not (look.in_a_palm or look.reading.squared):
                lying.loose, lying.since = look.coins, lying.since if last else -math.inf

    def discount_at(self, seat: int) -> None:
        self._lying[seat].since = -math.inf

    def left_over(self, seat: int) -> bool:
        return seat in self._lying and self._lying[seat].since == -math.inf

    def lain_for(self, seat: int, now: float) -> float:
        """For ever, if it is left over; and 0 for a clear pad, or one that cannot be seen."""
        return now - self._lying[seat].since if seat in self._lying and not self.fault else 0

    def shown_early(self, seat: int) -> list[Look]:
        """Each look at what is on the pad now, unless it is left over."""
        lying = self._lying.get(seat)
        looks = lying.looks if lying and not self.left_over(seat) else ()
        return [look for look in looks if not look.reading.flaw]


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
