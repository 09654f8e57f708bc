"""The people in the journal, and how one of them is forgotten."""

import sqlite3
from collections.abc import Collection
from typing import Any

from spoof_table.store import championships
from spoof_table.store.journal import notes
from spoof_table.store.league import standings
from spoof_table.text.spelling import folded

_WITH_THOSE_MERGED_IN = """
    WITH RECURSIVE same(id) AS (
        VALUES (?) UNION SELECT person FROM merges JOIN same ON merged_into = same.id
    )
"""


def people(db: sqlite3.Connection) -> dict[int, str]:
    return dict(db.execute("SELECT id, name FROM people ORDER BY folded"))


def merges(db: sqlite3.Connection) -> list[tuple[int, str, str]]:
    """Those that can be undone now: the person, their name, and whom they were merged into."""
    return db.execute(
        "SELECT person, merges.name, people.name FROM merges JOIN people ON id = merged_into"
        " ORDER BY person DESC"
    ).fetchall()


def name_of(db: sqlite3.Connection, person: int) -> str:
    if not (row := db.execute("SELECT name FROM people WHERE id = ?", (person,)).fetchone()):
        raise ValueError("that person is no longer in the league")
    return str(row[0])


def spellings(db: sqlite3.Connection, person: int) -> set[str]:
    """Their name, and any that they had before which nobody else has taken since."""
    earlier = db.execute(
        f"{_WITH_THOSE_MERGED_IN} SELECT name FROM former_names WHERE person IN same"
        " UNION SELECT name FROM merges WHERE person IN same",
        (person,),
    ).fetchall()
    taken = {folded(name) for name in people(db).values()}
    return {name_of(db, person), *(name for (name,) in earlier if folded(name) not in taken)}


def erase(db: sqlite3.Connection, names: Collection[str]) -> None:
    """Their games stay, as those of a nameless seat, so that nobody else's record changes."""
    for name in names:
        championships.rename(db, name, "")
        found = db.execute(
            "SELECT id FROM people WHERE name = ?1 UNION SELECT person FROM merges"
            " WHERE name = ?1 UNION SELECT id FROM people WHERE folded = ?2"
            " AND NOT EXISTS (SELECT 1 FROM people WHERE name = ?1)",
            (name, folded(name)),
        )
        for person in found.fetchall():
            db.execute(
                f"{_WITH_THOSE_MERGED_IN} DELETE FROM former_names WHERE person IN same", person
            )
            db.execute(f"{_WITH_THOSE_MERGED_IN} DELETE FROM merges WHERE person IN same", person)
            db.execute("DELETE FROM people WHERE id = ?", person)
        db.execute("DELETE FROM former_names WHERE name = ?", (name,))
    _erase_from_the_school(db, {*map(folded, names)})
    standings.forget_sums(db)


def leave_no_trace(db: sqlite3.Connection) -> None:
    """After an erasure. SQLite leaves copies of rows that it moves, and old pages in its log."""
    db.execute("VACUUM")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def _erase_from_the_school(db: sqlite3.Connection, gone: set[str]) -> None:
    saved = notes.read(db, notes.SCHOOL, dict[str, Any])
    if saved and (handout := saved.get("handout")):
        for names in (handout["names"], handout["seconds"]):
            names.update({p: f"Entrant {p}" for p, name in names.items() if folded(name) in gone})
        notes.keep(db, notes.SCHOOL, saved)
