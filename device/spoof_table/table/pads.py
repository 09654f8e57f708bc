"""What the camera last saw on each pad, and whether that can be this round's hand."""

import math
from collections import deque
from dataclasses import dataclass, field

from spoof_table.values.health import Fault
from spoof_vision.reading import SHARED_PAD, Sighting, State

EARLY_S = 4.0  # people open on hearing the last call, which may be this long before it is keyed
_MOST_KEPT = 32


@dataclass
class _Lying:
    since: float
    in_hand: bool = True
    sightings: deque[tuple[Sighting, float]] = field(
        default_factory=lambda: deque(maxlen=_MOST_KEPT)
    )


class Pads:
    """Follows each pad from when it shows coins or a palm until it is cleared."""

    def __init__(self) -> None:
        self.fault: Fault | None = None
        self.shared = False  # everybody shows on one pad
        self.cleared_at: dict[int, float] = {}
        self.latest: dict[int, Sighting] = {}
        self._lying: dict[int, _Lying] = {}
        self.unwatched: set[int] = set()  # since the camera failed, or the table was off

    def see(self, sighting: Sighting, now: float) -> None:
        seat, reading = sighting.seat, sighting.reading
        self.latest[seat] = sighting
        if reading.shows_a_hand:
            since = -math.inf if seat in self.unwatched else now
            lying = self._lying.setdefault(seat, _Lying(since))
            lying.in_hand &= bool(reading.palm) or reading.state is State.PALM
            lying.sightings.append((sighting, now))
        # A fist may be resting on top of old coins, so only a bare pad shows that they are gone.
        elif seat in self._lying and (reading.state is State.BARE or self._lying[seat].in_hand):
            del self._lying[seat]
            self.cleared_at[seat] = now
        self.unwatched.discard(seat)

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

    def discount_at(self, seat: int) -> None:
        self._lying[seat].since = -math.inf

    def left_over(self, seat: int) -> bool:
        return seat in self._lying and self._lying[seat].since == -math.inf

    def lain_for(self, seat: int, now: float) -> float:
        """For ever, if it is left over; and 0 for a clear pad, or one that cannot be seen."""
        return now - self._lying[seat].since if seat in self._lying and not self.fault else 0

    def shown_early(self, seat: int) -> list[tuple[Sighting, float]]:
        """Each sighting of what is on the pad now, with its time, unless it is left over."""
        lying = self._lying.get(seat)
        return [*lying.sightings] if lying and not self.left_over(seat) else []
