"""A backup is the journal, gzipped."""

import gzip
import sqlite3
import zlib
from contextlib import closing
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj
from typing import IO

from spoof_table.store.journal import schema
from spoof_table.store.journal.transactions import Journal
from spoof_table.store.landlord_settings import LandlordSettings
from spoof_table.store.repair import damage
from spoof_table.store.repair.salvage import salvage

MOST_BYTES = 60_000_000
MOST_UNPACKED_BYTES = 500_000_000
UNREADABLE = (ValueError, sqlite3.Error, OSError, EOFError, zlib.error)
_CHUNK_BYTES = 1 << 20


def backup_of(db: sqlite3.Connection) -> bytes:
    """Of a sound journal in memory. It writes no file, since the card may be read-only."""
    image, packed = db.serialize(), BytesIO()
    pack(BytesIO(image), packed)
    if len(image) > MOST_UNPACKED_BYTES or packed.tell() > MOST_BYTES:
        raise ValueError(
            f"the backup is too big for this page to take back; copy {schema.FILE_NAME} instead"
        )
    return packed.getvalue()


def pack(plain: IO[bytes], to: IO[bytes]) -> None:
    with gzip.GzipFile("", "wb", 6, to) as packed:
        copyfileobj(plain, packed)


def unpack(backup: IO[bytes], to: Path) -> None:
    packed = backup.read(2) == b"\x1f\x8b"  # some phones unpack a download by themselves
    backup.seek(0)
    source = gzip.GzipFile(fileobj=backup, mode="rb") if packed else backup
    with to.open("wb") as file:
        while chunk := source.read(_CHUNK_BYTES):
            if not file.tell() and not chunk.startswith(b"SQLite format 3"):
                break
            if file.write(chunk) and file.tell() > MOST_UNPACKED_BYTES:
                raise ValueError(f"it unpacks to over {MOST_UNPACKED_BYTES // 10**6} MB")
        if not file.tell():
            raise ValueError("it is not a Spoof Table backup")


def unpack_to_restore(backup: IO[bytes], to: Path) -> tuple[str, ...]:
    """Leaves a sound, up-to-date journal at `to`, and says what damage has cost it.

    Raises `ValueError`, and leaves nothing, for a file that is not a whole backup.
    """
    try:
        unpack(backup, to)
        with closing(Journal(to)) as journal:
            if journal.db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise schema.DamagedError("it is damaged")
            if can_be_resumed(journal.db) and damage.is_sound(journal.db):
                return ()
        # Release 0.1.0 made backups of a journal with a damaged row in it, and restored them.
        salvaged = salvage(to, None)
        save(salvaged.db, to)
    except UNREADABLE as error:
        remove(to)
        if is_the_disks_fault(error):
            raise
        why = "it is cut short or damaged" if isinstance(error, EOFError | zlib.error) else error
        raise ValueError(f"that file cannot be restored: {why}") from error
    return salvaged.lost


def is_the_disks_fault(error: Exception) -> bool:
    """And not that of the backup which was being read."""
    if isinstance(error, sqlite3.Error):
        return not (schema.may_be_damage(error) or isinstance(error, schema.TooNewError))
    return isinstance(error, OSError) and error.errno is not None


def can_be_resumed(db: sqlite3.Connection) -> bool:
    try:
        Journal(db).resume()
        LandlordSettings.read(db)
    except schema.DamagedError:
        return False
    return True


def save(db: sqlite3.Connection, to: Path) -> None:
    """As a file of its own, in place of any that is there."""
    remove(to)
    with closing(sqlite3.connect(to)) as copy:
        db.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def remove(journal: Path) -> None:
    """With the files that SQLite keeps beside it."""
    for ending in ("-wal", "-shm", "-journal", ""):
        journal.with_name(journal.name + ending).unlink(missing_ok=True)
