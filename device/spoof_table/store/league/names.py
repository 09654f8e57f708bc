"""The people in the journal, and how one of them is forgotten."""

import sqlite3
from dataclasses import dataclass
from typing import Any

from spoof_table.store import championships
from spoof_table.store.journal import notes
from spoof_table.store.league import standings
from spoof_table.text.spelling import folded

_EVERY_NAME = """
    SELECT id, name FROM people UNION SELECT person, name FROM merges
    UNION SELECT person, name FROM former_names
"""
_WITH_THOSE_MERGED_IN = """
    WITH RECURSIVE same(id) AS (
        VALUES (?) UNION SELECT person FROM merges JOIN same ON merged_into = same.id
    ) SELECT id FROM same
"""


@dataclass(frozen=True)
class Identity:
    """Tells a person from their namesakes, in any copy of the journal.

    A name can pass to somebody else, and after a restore so can a number. The two together do not.
    """

    theirs: frozenset[tuple[int, str]]  # each number that they have had, with each folded name
    not_theirs: frozenset[tuple[int, str]]
    spellings: frozenset[str]  # their name, and earlier ones that nobody else has taken since

    def numbers_in(self, db: sqlite3.Connection) -> set[int]:
        """Somebody whom this journal never knew is taken to be them if they have the name."""
        pairs = {(number, folded(name)) for number, name in db.execute(_EVERY_NAME)}
        theirs, others = ({n for n, _ in pairs & known} for known in (self.theirs, self.not_theirs))
        spellings = {*map(folded, self.spellings)}
        namesakes = {n for n, name in _last_names(db).items() if folded(name) in spellings}
        return theirs | (namesakes - others)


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


def identity_of(db: sqlite3.Connection, person: int) -> Identity:
    own_name, everyone = name_of(db, person), db.execute(_EVERY_NAME).fetchall()
    same = {number for (number,) in db.execute(_WITH_THOSE_MERGED_IN, (person,))}
    taken = {*map(folded, people(db).values())}
    return Identity(
        frozenset((n, folded(name)) for n, name in everyone if n in same),
        frozenset((n, folded(name)) for n, name in everyone if n not in same),
        frozenset(
            {own_name} | {name for n, name in everyone if n in same and folded(name) not in taken}
        ),
    )


def erase(db: sqlite3.Connection, who: Identity) -> None:
    """Their games stay, as those of a nameless seat, so that nobody else's record changes."""
    numbers = who.numbers_in(db)
    gone = {*who.spellings, *(name for n, name in _last_names(db).items() if n in numbers)}
    for number in numbers:
        db.execute("DELETE FROM former_names WHERE person = ?", (number,))
        db.execute("DELETE FROM merges WHERE person = ?", (number,))
        db.execute("DELETE FROM people WHERE id = ?", (number,))
    # A championship has names alone, so one that somebody else has here is left to them.
    nobodys = {*map(folded, gone)} - {*map(folded, people(db).values())}
    for name in nobodys:
        championships.rename(db, name, "")
    _erase_from_the_school(db, nobodys)
    standings.forget_sums(db)


def leave_no_trace(db: sqlite3.Connection) -> None:
    """After an erasure. SQLite leaves copies of rows that it moves, and old pages in its log."""
    db.execute("VACUUM")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def _last_names(db: sqlite3.Connection) -> dict[int, str]:
    return people(db) | dict(db.execute("SELECT person, name FROM merges"))


def _erase_from_the_school(db: sqlite3.Connection, gone: set[str]) -> None:
    saved = notes.read(db, notes.SCHOOL, dict[str, Any])
    if saved and (handout := saved.get("handout")):
        for names in (handout["names"], handout["seconds"]):
            names.update({p: f"Entrant {p}" for p, name in names.items() if folded(name) in gone})
        notes.keep(db, notes.SCHOOL, saved)
