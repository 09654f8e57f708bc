"""A backup is the journal, gzipped. It is packed and unpacked in memory."""

import gzip
import sqlite3
import zlib
from contextlib import suppress
from typing import IO

from spoof_table.rules import moves
from spoof_table.store.journal import schema
from spoof_table.store.journal.chapters import UnplayableError
from spoof_table.store.journal.transactions import Journal
from spoof_table.store.league import names
from spoof_table.store.repair.salvage import Salvaged, is_whole, salvage

MOST_BYTES = 60_000_000
MOST_UNPACKED_BYTES = 500_000_000
_HEADER_BYTES, _APPLICATION_AT = 100, slice(68, 72)
_BLANK_THE_LAST_SEALS = """
    UPDATE moves SET fields = json_set(fields, '$.coins', 0) WHERE chapter = ?1 AND number IN
    (SELECT number FROM moves WHERE chapter = ?1 AND kind = 'Seal' ORDER BY number DESC LIMIT ?2)
"""


def packed(db: sqlite3.Connection) -> bytes:
    return gzip.compress(db.serialize(), 6)


def keep_sealed_hands_out(copy: sqlite3.Connection) -> None:
    """The landlord may be playing. So a copy that leaves the table has their round afresh."""
    journal = Journal(copy)
    with suppress(UnplayableError):  # then the table is not playing it either
        last = journal.resume()
        if last and (game := last.closing.game) and game.sealed and last.closing.round:
            journal.amend(lambda _: [moves.Replay(min(game.sealed))])
            with copy:
                copy.execute(_BLANK_THE_LAST_SEALS, (last.id, len(game.sealed)))
            names.leave_no_trace(copy)


def unpacked(backup: IO[bytes]) -> Salvaged:
    """Raises `ValueError` for a file that is not a whole backup, and `TooNewError`."""
    try:
        db = schema.in_memory(image := _image(backup))
        if is_whole(db):
            return Salvaged(db)
        if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise schema.DamagedError
    except schema.TooNewError:
        raise
    except (sqlite3.Error, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise ValueError("it is cut short or damaged") from error
    # Release 0.1.0 made backups of a journal with a damaged row in it, and restored them.
    return salvage(image, None)


def _image(backup: IO[bytes]) -> bytes:
    is_packed = backup.read(2) == b"\x1f\x8b"  # some phones unpack a download by themselves
    backup.seek(0)
    source = gzip.GzipFile(fileobj=backup, mode="rb") if is_packed else backup
    if (image := source.read(_HEADER_BYTES))[_APPLICATION_AT] != schema.APPLICATION:
        raise ValueError("it is not a Spoof Table backup")
    if len(image := image + source.read(MOST_UNPACKED_BYTES)) > MOST_UNPACKED_BYTES:
        raise ValueError(f"it unpacks to over {MOST_UNPACKED_BYTES // 10**6} MB")
    return image
