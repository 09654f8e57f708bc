"""The journal on the disk: its lock, its repair, and its replacement by another."""

import logging
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from spoof_table.store.backups import archive
from spoof_table.store.backups.copies import DAMAGED, REPLACED, Copies
from spoof_table.store.journal import schema
from spoof_table.store.repair import damage
from spoof_table.words import landlord as words

CHECKED_AT_ONCE_BYTES = 1_000_000  # a bigger journal is checked once the table is running
_PATIENCE_MS = 5000  # for another program that is writing

log = logging.getLogger(__name__)


class InUseError(Exception):
    """Another table is keeping its journal in this folder."""


class JournalFile:
    """For one thread. Any method can raise `sqlite3.Error` or `OSError`."""

    def __init__(self, folder: Path) -> None:
        self.copies = Copies(folder)
        self.path = self.copies.journal
        self._db: sqlite3.Connection | None = None
        self._lock: ExitStack | None = None

    @property
    def is_small(self) -> bool:
        return not self.path.exists() or self.path.stat().st_size < CHECKED_AT_ONCE_BYTES

    @property
    def is_locked(self) -> bool:
        return self._lock is not None

    def lock(self) -> None:
        """Raises `InUseError` if another table has it."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as trying:
            lock = FileLock(self.path.with_name("lock"), blocking=False, thread_local=False)
            try:
                trying.enter_context(lock)
            except Timeout:
                raise InUseError(f"another table is using {self.path.parent}") from None
            self.copies.finish_any_swap()
            self.copies.clear_scratch()
            self._lock = trying.pop_all()

    def damage_at_start(self) -> list[str] | None:
        """None if it shows none; otherwise whatever is already known to be lost."""
        if not self.path.exists():
            return None
        if lost := damage.writes_lost_from_the_log(self.path):
            return [words.writes_lost(lost)]
        emptied = not self.path.stat().st_size and self.copies.backups()
        return [] if emptied or (self.is_small and not damage.file_is_sound(self.path)) else None

    def connection(self) -> sqlite3.Connection:
        """A write is tried first, since SQLite opens a read-only file without complaint."""
        if not self._db:
            self.copies.finish_any_swap()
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
        self.disconnect()
        salvaged = self.copies.salvage(rewritten=rewritten)
        report = [*lost, *(s for s in salvaged.lost if not lost or s != words.NOTHING_KNOWN_LOST)]
        mended = self.path.with_name("mending")
        try:
            with closing(salvaged.db):
                archive.save(salvaged.db, mended)
            self.copies.swap_in(mended, DAMAGED, report)
        finally:
            archive.remove(mended)
        log.warning("%s %s", words.REPAIRED, " ".join(report))

    def replace_with(self, journal: Path) -> None:
        self.disconnect()
        self.copies.swap_in(journal, REPLACED)

    def close(self) -> None:
        self.disconnect()
        if self._lock:
            self._lock.close()
