"""Small values that the journal keeps by name, as JSON."""

import sqlite3
from typing import TypeVar

import msgspec

from spoof_table.store.journal.schema import DamagedError, is_sound

SCHOOL = "marshal"  # the school that a table is playing, and its card
Value = TypeVar("Value")


def read(db: sqlite3.Connection, name: str, kind: type[Value]) -> Value | None:
    """Raises `DamagedError` for one that is there but cannot be read."""
    found = f"SELECT value, {is_sound('notes')} FROM notes WHERE name = ?"
    if not (row := db.execute(found, (name,)).fetchone()):
        return None
    try:
        if row[1]:
            return msgspec.json.decode(row[0], type=kind)
    except msgspec.DecodeError:
        pass
    raise DamagedError(f"the journal's note of {name} is damaged")


def keep(db: sqlite3.Connection, name: str, value: object) -> None:
    written = msgspec.json.encode(value).decode()
    db.execute("REPLACE INTO notes VALUES (?, ?, NULL)", (name, written))


def drop(db: sqlite3.Connection, name: str) -> None:
    db.execute("DELETE FROM notes WHERE name = ?", (name,))
