"""The table's own backups: one list of points to go back to, in the data folder.

A point is known by a mark of what it holds, and no two are made with the same mark. So trying one
after another adds only the point that the landlord started from, and pushes none out.
"""

import re
import sqlite3
import threading
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from io import BytesIO
from pathlib import Path

from spoof_table.store.backups import archive
from spoof_table.store.journal import schema
from spoof_table.store.journal.transactions import Journal
from spoof_table.store.league import amend, names, standings
from spoof_table.store.repair import damage, set_aside
from spoof_table.store.repair.salvage import Salvaged, salvage
from spoof_table.text.files import write_whole

DAYS_KEPT = 5
BEFORE_A_RESTORE, DAMAGED = "before-a-restore", "after-damage"
UPLOADED = "restoring-"  # begins the name of a file that the landlord is looking over
# Release 0.2.0 gave only the number and the date.
_NAME = re.compile(
    r"backup-(\d+)-(\d{4}-\d\d-\d\d)(?:-(\d{6})-(\d+)-games-(\w+)-?([a-z-]*))?\.sqlite\.gz"
)
# The table writes the others by itself, as soon as it starts.
_ROWS_THAT_MATTER = {
    "chapters": "is_game",
    "moves": "kind != 'NewTable'",
    "notes": f"name != '{standings.SUMS_NOTE}'",
}


@dataclass(frozen=True)
class RestorePoint:
    """A backup. Its name says what it holds, so that listing it opens nothing."""

    file: Path
    number: int  # the highest is the one that the journal last agreed with
    made: datetime
    games: int = 0
    mark: str = ""
    why: str = ""  # none for a daily one, the only kind that is ever deleted


class RestorePoints:
    """Whoever changes them holds the lock, from reading the journal until its copy is in place."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.lock = folder, threading.RLock()

    def listed(self) -> list[RestorePoint]:
        """The newest first."""
        known = (point for point in self._by_number() if point.mark)
        return sorted(known, key=lambda point: point.made, reverse=True)

    def back_up(self, db: sqlite3.Connection) -> None:
        """Of a sound journal. It takes the place of the day's last, unless that has more games."""
        earlier, new = self._by_number(), self._keep(db)
        if not earlier or any(point.mark == new.mark for point in earlier):
            return
        last = earlier[0]
        if not last.why and last.made.date() == new.made.date() and last.games <= new.games:
            last.file.unlink()
        daily = [point for point in self._by_number() if not point.why]
        days = [*dict.fromkeys(point.made.date() for point in daily)][:DAYS_KEPT]
        for point in daily:
            if point.made.date() not in days:
                point.file.unlink()

    def restore(self, backup: sqlite3.Connection, over: sqlite3.Connection) -> str:
        """In one transaction, once the sound journal has been kept. Gives the mark of that."""
        before = self._keep(over, BEFORE_A_RESTORE)
        backup.backup(over)
        with suppress(OSError):  # for a repair, which must not draw on the journal that has gone
            self._keep(backup)
        return before.mark

    def salvage(self, *, rewritten: int = 0) -> Salvaged:
        """What is left of the journal, helped out by the latest backup that can be read."""
        image, backup = damage.image_of(self.folder / schema.FILE_NAME), None
        for point in self._by_number():
            with suppress(OSError, schema.TooNewError):
                if point.number and (backup := _read(point.file)):
                    break
        return salvage(image, backup, rewritten=rewritten)

    def take_in_old_copies(self) -> None:
        """Those that earlier releases left, which have yet to be listed."""
        for point in self._by_number():
            if not point.mark and (db := _read(point.file)):
                self._write(db, point, instead_of=point)
        for file in set_aside.journals(self.folder):
            if not (listed := file.with_name(set_aside.LISTED)).exists():
                why = DAMAGED if file.parent.match("damaged-*") else BEFORE_A_RESTORE
                made = datetime.fromtimestamp(file.stat().st_mtime)
                self._write(_what_is_left(file), RestorePoint(file, 0, made, why=why))
                listed.touch()

    def erase(self, who: names.Identity) -> None:
        """From every copy. A damaged journal is cut down to what can be read of it."""
        self.clear_leftovers()
        for point in self._by_number():
            if db := _read(point.file):
                self._write(_without(db, who), point, instead_of=point)
            else:  # it can be neither restored nor cleared of the name
                point.file.unlink()
        for file in set_aside.journals(self.folder):
            set_aside.rewrite(file, _without(_what_is_left(file), who).serialize())
        set_aside.erase_from_reports(self.folder, who.spellings)

    def clear_leftovers(self) -> None:
        """An upload, and anything that was only half written."""
        for pattern in (f"{UPLOADED}*", "backup-*.part", "damaged-*/*.part"):
            for file in self.folder.glob(pattern):
                file.unlink(missing_ok=True)

    def _keep(self, db: sqlite3.Connection, why: str = "") -> RestorePoint:
        """One that holds the same is written again, in case the card has spoilt it."""
        number = max((point.number for point in self._by_number()), default=0) + 1
        point = RestorePoint(Path(), number, datetime.fromtimestamp(time.time()), why=why)
        mark, listed = mark_of(db), self.listed()
        if same := next((point for point in listed if point.mark == mark), None):
            # An older one is only being tried, and goes on taking its turn with the other days.
            point = replace(same, number=number, why=same.why or why * (same is listed[0]))
        return self._write(db, point, instead_of=same)

    def _write(
        self, db: sqlite3.Connection, point: RestorePoint, instead_of: RestorePoint | None = None
    ) -> RestorePoint:
        games, mark = standings.read_league(db, standings.ALL_TIME).games, mark_of(db)
        name = (
            f"backup-{point.number}-{point.made:%Y-%m-%d-%H%M%S}-{games}-games-{mark}-{point.why}"
        )
        file = self.folder / f"{name.rstrip('-')}.sqlite.gz"
        try:
            write_whole(file, archive.packed(db))
        finally:
            file.with_suffix(".part").unlink(missing_ok=True)  # or it would keep a full card full
        if instead_of and instead_of.file != file:
            instead_of.file.unlink()
        return replace(point, file=file, games=games, mark=mark)

    def _by_number(self) -> list[RestorePoint]:
        """The latest first, whatever the clock has done."""
        points = []
        for file in self.folder.glob("backup-*"):
            with suppress(ValueError, FileNotFoundError):
                if named := _NAME.fullmatch(file.name):
                    number, day, clock, games, mark, why = named.groups("")
                    clock = clock or f"{datetime.fromtimestamp(file.stat().st_mtime):%H%M%S}"
                    made = datetime.fromisoformat(f"{day}T{clock}")
                    points.append(RestorePoint(file, int(number), made, int(games or 0), mark, why))
        return sorted(points, key=lambda point: point.number, reverse=True)


def mark_of(db: sqlite3.Connection) -> str:
    """The same for two sound journals that hold the same."""
    select = "SELECT sum(checksum) FROM {} WHERE {}".format
    sums = [db.execute(select(t, _ROWS_THAT_MATTER.get(t, 1))).fetchone() for t in schema.tables()]
    return f"{zlib.crc32(repr(sums).encode()):08x}"


def _read(backup: Path) -> sqlite3.Connection | None:
    with backup.open("rb") as file, suppress(ValueError):
        return archive.unpacked(file).db
    return None


def _what_is_left(journal: Path) -> sqlite3.Connection:
    image = damage.image_of(journal)
    with suppress(ValueError):
        return archive.unpacked(BytesIO(image)).db
    return salvage(image, None).db


def _without(db: sqlite3.Connection, who: names.Identity) -> sqlite3.Connection:
    Journal(db).amend(lambda journal: amend.erase(journal, who))
    names.leave_no_trace(db)
    return db
