"""What the landlord has chosen on the page. It outranks the settings file."""

import sqlite3
from dataclasses import dataclass
from datetime import time

from spoof_table.rules.evening import Evening
from spoof_table.rules.house import House
from spoof_table.store.journal import notes

NOTE, WAITING_NOTE = "choices", "waiting_rules"


@dataclass(frozen=True)
class LandlordSettings:
    """The usual rules, the dares and the sound."""

    house: House | None = None  # None leaves it to the settings file
    dares: tuple[str, ...] = ()  # as does none of these
    volume: int = 7
    quiet_hours: tuple[time, time] | None = None  # from, until
    speaker: str = ""  # none leaves it to the table

    def volume_at(self, clock: time) -> int:
        if not self.quiet_hours:
            return self.volume
        start, end = self.quiet_hours
        quiet = start <= clock < end if start <= end else not end <= clock < start
        return 0 if quiet else self.volume

    @classmethod
    def read(cls, db: sqlite3.Connection) -> "LandlordSettings":
        return notes.read(db, NOTE, cls) or cls()


@dataclass(frozen=True)
class WaitingRules:
    """Rules that the landlord has saved, and that the table has yet to take up."""

    house: House
    may_end_a_match: bool = False

    def wait_for_the_match(self, evening: Evening) -> bool:
        """Whether they would wipe a match that is under way, and so wait for its end."""
        match = evening.coming_match if evening.between_games else evening.match
        begun = match.losses or not evening.between_games
        wiped = bool(match.house.limit and begun) and not match.carries_on_under(self.house)
        return wiped and not self.may_end_a_match

    @classmethod
    def read(cls, db: sqlite3.Connection) -> "WaitingRules | None":
        return notes.read(db, WAITING_NOTE, cls)


def stop_waiting_for(db: sqlite3.Connection, house: House) -> None:
    """The table has taken up these rules."""
    if (waiting := WaitingRules.read(db)) and waiting.house == house:
        notes.drop(db, WAITING_NOTE)
