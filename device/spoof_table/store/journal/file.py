"""The journal on the disk: its lock, its connection and its repair."""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from spoof_table.store.backups.restore_points import RestorePoints
from spoof_table.store.journal import schema
from spoof_table.store.repair import damage, set_aside
from spoof_table.store.repair.salvage import Salvaged
from spoof_table.words import landlord as words

CHECKED_AT_ONCE_BYTES = 1_000_000  # a bigger journal is checked once the table is running
_PATIENCE_MS = 5000  # for another program that is writing

log = logging.getLogger(__name__)


class InUseError(Exception):
    """Another table is keeping its journal in this folder."""


def is_small(file: Path) -> bool:
    return not file.exists() or file.stat().st_size < CHECKED_AT_ONCE_BYTES


class JournalFile:
    """For one thread. Any method can raise `sqlite3.Error` or `OSError`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / schema.FILE_NAME
        self.points = RestorePoints(folder)
        self._db: sqlite3.Connection | None = None
        self._lock = FileLock(folder / "lock", blocking=False, thread_local=False)

    def lock(self) -> None:
        """Raises `InUseError` if another table has it."""
        if not self._lock.is_locked:
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except Timeout:
                raise InUseError(f"another table is using {self.folder}") from None
            set_aside.finish_any_swap(self.folder)
            self.points.clear_leftovers()

    def damage_at_start(self) -> list[str] | None:
        """None if it shows none; otherwise whatever is already known to be lost."""
        if not self.path.exists():
            return None
        if lost := damage.writes_lost_from_the_log(self.path):
            return [words.writes_lost(lost)]
        return [] if is_small(self.path) and not damage.file_is_sound(self.path) else None

    def connection(self) -> sqlite3.Connection:
        """A write is tried first, since SQLite opens a read-only file without complaint."""
        if self._db and not self.path.exists():
            raise schema.DamagedError("the journal has been deleted")
        if not self._db:
            set_aside.finish_any_swap(self.folder)
            self._db = schema.open_to_write(self.path)
            self._db.execute(f"PRAGMA user_version={schema.VERSION}")
        return self._db

    def empty_the_log(self) -> None:
        """Damage in the log costs all that follows it there, so it is kept short."""
        db = self.connection()
        with suppress(sqlite3.Error):  # it is all still in the log
            db.execute("PRAGMA busy_timeout=0")  # a page that is reading must not hold up play
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        db.execute(f"PRAGMA busy_timeout={_PATIENCE_MS}")

    def disconnect(self) -> None:
        """A connection that has met a fault may never write again, though the disk recovers."""
        if self._db:
            with suppress(sqlite3.Error):
                self._db.close()
            self._db = None

    def repair(self, lost: list[str], *, rewritten: int) -> None:
        """Sets the journal aside whole, with a report, and goes on with all that is left of it."""
        missing = not self.path.exists()
        # A file that is deleted while it is open can still be read.
        still_open = missing and self._db and Salvaged(schema.in_memory(self._db))
        self.disconnect()
        salvaged = still_open or self.points.salvage(rewritten=rewritten)
        known = [*lost, *[words.WAS_MISSING] * missing]
        report = [*known, *(s for s in salvaged.lost if not known or s != words.NOTHING_KNOWN_LOST)]
        with closing(salvaged.db):
            set_aside.swap_in(self.folder, salvaged.db.serialize(), report)
        log.warning("%s %s", words.REPAIRED, " ".join(report))

    def close(self) -> None:
        self.disconnect()
        self._lock.release()
