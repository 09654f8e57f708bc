"""The journal's tables, and how each version of them leads to the next."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from spoof_table.store.journal import checksums
from spoof_table.store.journal.checksums import Table
from spoof_table.text.spelling import folded

FILE_NAME = "journal.sqlite"
APPLICATION = b"SPOF"
_APPLICATION_ID = int.from_bytes(APPLICATION)

# Never edit a step that has been released: add another, and a fixture made with it.
_STEPS = (
    """
    -- No move holds a name, so that erasing one rewrites no history.
    CREATE TABLE people (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded TEXT NOT NULL UNIQUE,
        last_evening INTEGER NOT NULL
    );
    CREATE INDEX people_by_visit ON people (last_evening);

    CREATE TABLE players (
        evening INTEGER NOT NULL,
        player INTEGER NOT NULL,
        person INTEGER REFERENCES people ON DELETE SET NULL,
        PRIMARY KEY (evening, player)
    ) WITHOUT ROWID;
    CREATE INDEX players_by_person ON players (person);

    CREATE TABLE seasons (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
    INSERT INTO seasons VALUES (1, 'First season');

    -- One begins with each new table and each game, and holds all that it takes to replay it.
    CREATE TABLE chapters (
        id INTEGER PRIMARY KEY,
        evening INTEGER NOT NULL, -- the id of the evening's first chapter
        season INTEGER NOT NULL REFERENCES seasons,
        began INTEGER NOT NULL, -- Unix time: shown, but never trusted for order
        opening TEXT NOT NULL,
        is_game INTEGER NOT NULL,
        void INTEGER NOT NULL DEFAULT 0,
        hands_read INTEGER NOT NULL DEFAULT 0,
        hands_asked INTEGER NOT NULL DEFAULT 0,
        hands_corrected INTEGER NOT NULL DEFAULT 0
    );

    CREATE TABLE moves (
        chapter INTEGER NOT NULL REFERENCES chapters,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        fields TEXT NOT NULL,
        PRIMARY KEY (chapter, number)
    ) WITHOUT ROWID;

    -- Follows from the moves, and is kept so that the league need not replay them.
    CREATE TABLE results (
        game INTEGER NOT NULL REFERENCES chapters,
        player INTEGER NOT NULL,
        lost INTEGER NOT NULL,
        fair_share REAL NOT NULL,
        rounds_bought INTEGER NOT NULL,
        first_out INTEGER NOT NULL,
        spoofs INTEGER NOT NULL,
        full_houses INTEGER NOT NULL,
        bum_shouts INTEGER NOT NULL,
        proposed INTEGER NOT NULL,
        house_player INTEGER NOT NULL,
        PRIMARY KEY (game, player)
    ) WITHOUT ROWID;

    CREATE TABLE championships (
        id INTEGER PRIMARY KEY,
        state TEXT NOT NULL,
        edits INTEGER NOT NULL DEFAULT 0
    );

    CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
    """
    ALTER TABLE people ADD checksum INTEGER;
    ALTER TABLE players ADD checksum INTEGER;
    ALTER TABLE seasons ADD checksum INTEGER;
    ALTER TABLE chapters ADD checksum INTEGER;
    ALTER TABLE moves ADD checksum INTEGER;
    ALTER TABLE results ADD checksum INTEGER;
    ALTER TABLE championships ADD checksum INTEGER;
    ALTER TABLE notes ADD checksum INTEGER;

    CREATE INDEX chapters_by_date ON chapters (began);

    -- All that it takes to undo one.
    CREATE TABLE merges (
        person INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        merged_into INTEGER NOT NULL,
        places TEXT NOT NULL,
        checksum INTEGER
    );

    -- So that an erasure can find a person in copies that were made before they were renamed.
    CREATE TABLE former_names (
        person INTEGER NOT NULL,
        name TEXT NOT NULL,
        checksum INTEGER,
        PRIMARY KEY (person, name)
    ) WITHOUT ROWID;
    """,
)
VERSION = len(_STEPS)
_FIRST_WITH_CHECKSUMS = 2
_DISK_FAULTS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)


class DamagedError(sqlite3.DatabaseError):
    """The file is not a journal, or no longer makes sense as one."""


class TooNewError(sqlite3.OperationalError):
    """A later release wrote it, and it must be left alone."""


def may_be_damage(error: BaseException) -> bool:
    """Whether the fault could lie in what the file holds, and not in the disk."""
    in_the_disk = getattr(error, "sqlite_errorcode", 0) & 0xFF in _DISK_FAULTS
    return isinstance(error, sqlite3.Error) and not (in_the_disk or isinstance(error, TooNewError))


def is_lost(file: Path) -> bool:
    """Whether it is missing or empty, though its backups show that there was one."""
    has_backups = any(file.parent.glob("backup-*.sqlite.gz"))
    return has_backups and not (file.exists() and file.stat().st_size)


def open_to_write(file: Path) -> sqlite3.Connection:
    """Makes a journal if there is none, and brings an old one up to date."""
    _refuse_if_lost(file)
    with _opening(file) as db:
        version(db)
        # Together these survive a power cut.
        db.execute("PRAGMA journal_mode=WAL")
        db.execute("PRAGMA synchronous=FULL")
        _prepare_to_write(db)
    return db


def open_to_read(file: Path) -> sqlite3.Connection:
    """The journal as it is at this moment, in today's format. The file is not changed."""
    db = open_as_it_is(file)
    if version(db) == VERSION:
        return db
    with closing(db):
        return in_memory(db)


def open_as_it_is(file: Path) -> sqlite3.Connection:
    """As `open_to_read`, in whichever format it has."""
    _refuse_if_lost(file)
    uri = f"{file.resolve().as_uri()}?mode=ro"
    try:
        return _begin_reading(uri)
    except sqlite3.Error as error:
        if may_be_damage(error):
            raise
    # On a full or read-only disk SQLite cannot make the file that readers and writers share.
    log = Path(f"{file}-wal")
    if log.exists() and log.stat().st_size:
        return _begin_reading(f"{uri}&vfs=unix-none", "EXCLUSIVE")
    return _begin_reading(f"{uri}&immutable=1")


def in_memory(source: sqlite3.Connection | bytes | None = None) -> sqlite3.Connection:
    """A copy in today's format that can be written to, or with no source an empty journal."""
    with _opening(":memory:") as db:
        if isinstance(source, bytes):
            # These two bytes may ask for a log, which a database in memory cannot have.
            db.deserialize(b"".join((source[:18], b"\1\1", memoryview(source)[20:])))
        elif source:
            source.backup(db)
        _prepare_to_write(db)
    return db


def version(db: sqlite3.Connection) -> int:
    """Raises `DamagedError` or `TooNewError` unless it is empty, or a journal that can be read."""
    (tables,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    (number,) = db.execute("PRAGMA user_version").fetchone()
    if tables and db.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise DamagedError("it is not a Spoof Table journal")
    if number > len(_STEPS):
        raise TooNewError("the journal is from a later Spoof Table, so upgrade this one")
    return int(number)


def blank(number: int) -> sqlite3.Connection:
    """The tables of that format, in memory."""
    db = sqlite3.connect(":memory:")
    db.executescript("".join(_STEPS[:number]))
    return db


@cache
def tables(number: int = VERSION) -> dict[str, Table]:
    with closing(blank(number)) as db:
        return checksums.tables_of(db)


def is_sound(table: str, number: int = VERSION) -> str:
    """SQL that is true for a row which shows no damage."""
    found = tables(number)[table]
    return found.is_sound() if number >= _FIRST_WITH_CHECKSUMS else found.is_readable


@contextmanager
def _opening(where: Path | str) -> Iterator[sqlite3.Connection]:
    """The connection is closed only if something goes wrong."""
    db = sqlite3.connect(where, check_same_thread=False, uri=isinstance(where, str))
    db.text_factory = lambda text: text.decode(errors="replace")
    checksums.define_functions(db)
    try:
        yield db
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damage
        db.close()
        raise DamagedError("its list of tables is damaged") from error
    except BaseException:
        db.close()
        raise


def _refuse_if_lost(file: Path) -> None:
    if is_lost(file):
        raise DamagedError("the journal is missing; start the table, which goes back to a backup")


def _begin_reading(uri: str, locking: str = "NORMAL") -> sqlite3.Connection:
    with _opening(uri) as db:
        db.execute(f"PRAGMA locking_mode={locking}")
        db.execute("BEGIN")
        version(db)
    return db


def _prepare_to_write(db: sqlite3.Connection) -> None:
    # The last leaves no erased name in the file.
    for pragma in ("temp_store=MEMORY", "foreign_keys=ON", "secure_delete=ON"):
        db.execute(f"PRAGMA {pragma}")
    if (old := version(db)) < len(_STEPS):
        with db:
            db.executescript(f"BEGIN IMMEDIATE; {''.join(_STEPS[old:])}")
            if old < _FIRST_WITH_CHECKSUMS:
                _add_checksums(db)
            db.execute(f"PRAGMA application_id={_APPLICATION_ID}")
            db.execute(f"PRAGMA user_version={len(_STEPS)}")
    checksums.keep_up(db, tables().values())


def _add_checksums(db: sqlite3.Connection) -> None:
    """A row that is already damaged gets none, so that it is noticed."""
    # Format 1 told apostrophes apart. Two people whom that kept apart stay apart.
    db.create_function("folded", 1, folded)
    readable = tables()["people"].is_readable
    db.execute(f"UPDATE OR IGNORE people SET folded = folded(name) WHERE {readable}")
    for table in tables().values():
        db.execute(
            f"UPDATE {table.name} SET checksum = {table.checksum()} WHERE {table.is_readable}"
        )
