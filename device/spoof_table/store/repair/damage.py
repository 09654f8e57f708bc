"""Finds damage in a journal, and reads all that is left of a damaged one."""

import sqlite3
import struct
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from operator import eq
from pathlib import Path
from typing import Any, TypeAlias

from spoof_table.store.journal import checksums, schema
from spoof_table.store.journal.checksums import Table

Row: TypeAlias = tuple[Any, ...]
_PAGE_BYTES, _HEADER_BYTES, _PAGE_COUNT_AT = 4096, 100, 28
_LOG_HEADER_BYTES, _SALTS_AT, _FRAME_HEADER_BYTES = 32, 16, 24
_MOST_KEYS_A_PAGE = 4  # games or people, for each page of the whole file
_DEFINITIONS = "SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name"
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)


@dataclass
class ReadableRows:
    """What could be read of one table."""

    sound: dict[Row, None] = field(default_factory=dict)  # a set that keeps its order
    damaged: set[Row] = field(default_factory=set)
    torn: bool = False  # part of it could not be reached at all


@contextmanager
def unless_damaged() -> Iterator[None]:
    """Gives up at any sign of damage. A fault of the disk is raised."""
    try:
        yield
    except _UNREADABLE as error:
        if isinstance(error, sqlite3.Error) and not schema.may_be_damage(error):
            raise


def is_sound(db: sqlite3.Connection, but: Iterable[str] = ()) -> bool:
    """Reads every row, but for those of these tables."""
    with unless_damaged(), closing(schema.blank(number := schema.version(db))) as blank:
        if db.execute(_DEFINITIONS).fetchall() != blank.execute(_DEFINITIONS).fetchall():
            return False
        for table in schema.tables(number).keys() - set(but):
            damaged = f"SELECT 1 FROM {table} WHERE ({schema.is_sound(table, number)}) IS NOT 1"
            if db.execute(f"{damaged} LIMIT 1").fetchone():
                return False
        return bool(but) or db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    return False


def file_is_sound(file: Path, but: Iterable[str] = ()) -> bool:
    with unless_damaged(), closing(schema.open_as_it_is(file)) as db:
        return is_sound(db, but)
    return False


def writes_lost_from_the_log(file: Path) -> int:
    """SQLite stops at the first damage in its log, in silence. Ask before the journal is opened."""
    if not (ends := _commits_in(Path(f"{file}-wal"))):
        return 0
    with suppress(*_UNREADABLE), closing(sqlite3.connect(file)) as db:
        busy, frames_read, _ = db.execute("PRAGMA wal_checkpoint").fetchone()
        return 0 if busy else sum(end > frames_read for end in ends)
    return 0


def readable_rows(image: bytes) -> dict[str, ReadableRows]:
    """By table. The file's own header and list of tables are not relied on."""
    image += bytes(-len(image) % _PAGE_BYTES)
    listed = _listed_tables(image)
    number = schema.VERSION if b"checksum" in image[: 20 * _PAGE_BYTES] or "merges" in listed else 1
    found = {name: ReadableRows() for name in schema.tables()}
    with closing(schema.blank(number)) as blank:
        usual = blank.execute("SELECT name, rootpage, sql FROM sqlite_master WHERE type = 'table'")
        for name, usual_root, definition in usual.fetchall():
            if name not in found:
                continue
            for root in dict.fromkeys((listed.get(name, usual_root), usual_root)):
                if root > len(image) // _PAGE_BYTES:
                    found[name].torn = True
                elif not found[name].sound:
                    with closing(_one_table(image, name, root, definition)) as db:
                        found[name] = _read(db, schema.tables(number)[name], number)
    return found


def _commits_in(log: Path) -> list[int]:
    """The number of each frame that ends a transaction, whatever its checksum."""
    written = log.read_bytes() if log.exists() else b""
    frame_bytes = _FRAME_HEADER_BYTES + _PAGE_BYTES
    ends = []
    whole_frames = range(_LOG_HEADER_BYTES, len(written) - frame_bytes + 1, frame_bytes)
    for number, at in enumerate(whole_frames):
        pages_after, *salts = struct.unpack_from(">III", written, at + 4)
        # Frames left from an earlier use of the log differ in both salts.
        if pages_after and any(map(eq, salts, struct.unpack_from(">II", written, _SALTS_AT))):
            ends.append(number + 1)
    return ends


def image_of(file: Path) -> bytes:
    """Every page, with the log's in their places if SQLite can put them there."""
    if not file.exists():
        return b""
    with (
        suppress(*_UNREADABLE),
        closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as db,
    ):
        db.execute("PRAGMA writable_schema=ON")
        if len(image := db.serialize()) >= file.stat().st_size:
            return image
    return file.read_bytes()


def _opened(image: bytes, kept_from: int) -> sqlite3.Connection:
    """In memory, with the start of an empty database in place of its own."""
    db = sqlite3.connect(":memory:")
    db.executescript("CREATE TABLE t (c); DROP TABLE t; VACUUM;")
    start = bytearray(db.serialize()[:kept_from])
    struct.pack_into(">I", start, _PAGE_COUNT_AT, max(1, len(image) // _PAGE_BYTES))
    db.deserialize((bytes(start) + image[kept_from:]).ljust(_PAGE_BYTES, b"\0"))
    db.text_factory = lambda text: text.decode(errors="replace")
    checksums.define_functions(db)
    db.execute("PRAGMA writable_schema=ON")
    return db


def _listed_tables(image: bytes) -> dict[str, int]:
    """The first page of each, as far as the file's list can be read."""
    listed: dict[str, int] = {}
    with suppress(*_UNREADABLE), closing(_opened(image, _HEADER_BYTES)) as db:
        for kind, *names, root in db.execute(
            "SELECT type, name, tbl_name, rootpage FROM sqlite_master"
        ):
            if kind != "index" and isinstance(root, int) and root > 1:
                listed = dict.fromkeys(names, root) | listed
    return listed


def _one_table(image: bytes, name: str, root: int, definition: str) -> sqlite3.Connection:
    db = _opened(image, _PAGE_BYTES)
    with db:
        db.execute(
            "INSERT INTO sqlite_master VALUES ('table', ?1, ?1, ?2, ?3)",
            (name, root, definition.replace("UNIQUE", "")),
        )
    db.execute("PRAGMA writable_schema=RESET")
    db.execute("PRAGMA writable_schema=ON")  # which forgives the indexes that are left out
    return db


def _read(db: sqlite3.Connection, table: Table, number: int) -> ReadableRows:
    """From the front as far as it goes, then from the back, then key by key between the two."""
    found = ReadableRows()
    select = (
        f"SELECT {schema.is_sound(table.name, number)}, {table.columns}"
        f" FROM {table.name} NOT INDEXED"
    )
    key = "rowid" if table.name == "notes" else table.key[0]

    def take(which: str) -> list[Any]:
        keys = []
        for sound, *row in _rows(db, f"{select} {which}", found):
            if sound:
                found.sound[tuple(row)] = None
                keys.append(row[0])
            else:
                found.damaged.add(tuple(row))
        return [key for key in keys if isinstance(key, int)]

    front = take("")
    if found.torn:
        back = take(f"ORDER BY {key} DESC")
        (pages,) = db.execute("PRAGMA page_count").fetchone()
        beyond_all = pages * _MOST_KEYS_A_PAGE
        for between in range(max(front, default=0), min([*back, beyond_all]) + 1):
            take(f"WHERE {key} = {between}")
    return found


def _rows(db: sqlite3.Connection, select: str, found: ReadableRows) -> Iterator[Row]:
    count = 0
    try:
        for row in db.execute(select):
            yield row
            count += 1
    except _UNREADABLE:
        found.torn = True
        # Python reads a row ahead, and so drops the last good one with the bad.
        with suppress(*_UNREADABLE):
            yield from db.execute(f"{select} LIMIT 1 OFFSET {count}").fetchall()
