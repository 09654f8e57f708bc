"""A seat can have a number pad beside its own keys, and is dead only when both are."""

from collections.abc import Callable, Collection, Mapping

from spoof_table.values.health import Fault
from spoof_table.values.inputs import KeypadReport, Press


class SeatKeys:
    """Makes one report for each seat, from those of its fitted keys and its number pad."""

    def __init__(
        self, fitted: Collection[int], post: Callable[[Press | KeypadReport], None]
    ) -> None:
        """`fitted` are the seats whose buttons or keypad the settings name."""
        self._post = post
        self._fitted: dict[int, Fault | None] = dict.fromkeys(fitted)
        self._pads: Mapping[int, Fault | None] = {}

    def hear_fitted(self, news: Press | KeypadReport) -> None:
        if isinstance(news, KeypadReport):
            self._fitted[news.seat] = news.fault
            news = KeypadReport(news.seat, self._fault(news.seat))
        self._post(news)

    def follow_pads(self, faults: Mapping[int, Fault | None]) -> None:
        """Of each seat that has a number pad."""
        before, self._pads = self._pads, faults
        for seat in {seat for seat, _ in before.items() ^ faults.items()}:
            self._post(KeypadReport(seat, self._fault(seat)))

    def at(self, seat: int) -> list[Fault | None]:
        """How each set of keys at this seat is."""
        return [faults[seat] for faults in (self._fitted, self._pads) if seat in faults]

    def need_of_a_pad(self, seat: int) -> int:
        """Highest for a seat whose keys have failed, and lowest for one whose keys work."""
        return 2 if self._fault(seat) else 0 if self.at(seat) else 1

    def _fault(self, seat: int) -> Fault | None:
        faults = self.at(seat)
        return faults[0] if faults and all(faults) else None
