"""What the camera last saw on each pad, and whether that is this round's hand."""

from collections.abc import Iterable

from spoof_table.values.health import Fault
from spoof_vision.reading import Sighting, State


class Pads:
    def __init__(self) -> None:
        self.trouble: Fault | None = None
        self.latest: dict[int, Sighting] = {}
        self._left_over: dict[int, Sighting] = {}

    def see(self, sighting: Sighting) -> None:
        self.latest[sighting.seat] = sighting
        old, new = self._left_over.get(sighting.seat), sighting.reading
        # A fist may be resting on top of old coins, so only a bare pad shows that they are gone.
        in_hand = old and (old.reading.palm or old.reading.state is State.PALM)
        if new.state is State.BARE or (in_hand and new.state is State.FIST):
            self._left_over.pop(sighting.seat, None)

    def report(self, trouble: Fault | None) -> None:
        self.trouble = trouble
        if trouble:
            self.latest.clear()

    def discount(self, seats: Iterable[int]) -> None:
        """Whatever shows on these pads now is not the hand that the next reveal is about."""
        for seat in seats:
            if (sighting := self.latest.get(seat)) and sighting.reading.shows_a_hand:
                self._left_over.setdefault(seat, sighting)

    def left_over(self, seat: int) -> bool:
        return seat in self._left_over
