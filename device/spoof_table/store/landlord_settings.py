"""What the landlord has chosen on the page. It outranks the settings file."""

from dataclasses import dataclass
from datetime import time

import msgspec

from spoof_table.rules.house import House
from spoof_table.store.journal import Journal

_NOTE = "choices"
LOUDEST = 10


@dataclass(frozen=True)
class LandlordSettings:
    house: House | None = None  # None leaves it to the settings file
    dares: tuple[str, ...] = ()  # as does none of these
    volume: int = 7
    quiet_hours: tuple[time, time] | None = None  # from, until

    def volume_at(self, clock: time) -> int:
        if not self.quiet_hours:
            return self.volume
        start, end = self.quiet_hours
        quiet = start <= clock < end if start <= end else not end <= clock < start
        return 0 if quiet else self.volume

    @classmethod
    def read(cls, journal: Journal) -> "LandlordSettings":
        return msgspec.json.decode(journal.note(_NOTE) or "{}", type=cls)

    def keep(self, journal: Journal) -> None:
        journal.keep_note(_NOTE, msgspec.json.encode(self).decode())
