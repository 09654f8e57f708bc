"""Whether any phone has in fact reached the page, which the table cannot test by itself."""

from collections.abc import Callable, Iterator

from spoof_table.app.health import HealthSource
from spoof_table.values.health import Finding, Health
from spoof_table.words import wifi as words


class Visits(HealthSource):
    """A visit counts only for the address that the page had at the time."""

    def __init__(self, address: Callable[[], str], on_the_hotspot: Callable[[], bool]) -> None:
        self._address, self._on_the_hotspot, self._reached_at = address, on_the_hotspot, ""

    def note(self) -> None:
        self._reached_at = self._address()

    def findings(self) -> Iterator[Finding]:
        address = self._address()
        if address and address == self._reached_at:
            yield Finding("Phones", Health.GOOD, words.REACHED)
        elif address and "//127." not in address:
            advice = words.NO_PHONE_ON_THE_HOTSPOT if self._on_the_hotspot() else words.NO_PHONE_YET
            yield Finding("Phones", Health.NOTE, words.NOT_REACHED, advice)
