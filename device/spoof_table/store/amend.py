"""The landlord's changes to what is stored. One that makes no sense raises `ValueError`."""

import sqlite3

from spoof_table.store import championships
from spoof_table.text.spelling import folded, quoted


def name_of(db: sqlite3.Connection, person: int) -> str:
    if not (row := db.execute("SELECT name FROM people WHERE id = ?", (person,)).fetchone()):
        raise ValueError("that person is no longer in the league")
    return str(row[0])


def rename(db: sqlite3.Connection, person: int, name: str) -> None:
    try:
        with db:
            championships.rename(db, name_of(db, person), name)
            db.execute(
                "UPDATE people SET name = ?, folded = ? WHERE id = ?", (name, folded(name), person)
            )
    except sqlite3.IntegrityError:
        raise ValueError(f"there is already a {quoted(name)}; merge them instead") from None


def merge(db: sqlite3.Connection, person: int, into: int) -> None:
    if person == into:
        raise ValueError("pick two different people to merge")
    with db:
        db.execute("UPDATE players SET person = ? WHERE person = ?", (into, person))
        db.execute("DELETE FROM people WHERE id = ?", (person,))


def erase(db: sqlite3.Connection, person: int) -> None:
    """Their games stay, as those of a nameless seat, so that nobody else's record changes."""
    with db:
        championships.rename(db, name_of(db, person), "")
        db.execute("DELETE FROM people WHERE id = ?", (person,))
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the log holds old copies of the page


def void(db: sqlite3.Connection, game: int) -> None:
    with db:
        voided = db.execute(
            "UPDATE chapters SET void = 1 WHERE id = ? AND is_game AND NOT void", (game,)
        )
    if not voided.rowcount:
        raise ValueError(f"there is no game {game} to void")


def start_season(db: sqlite3.Connection, name: str) -> None:
    with db:
        db.execute("INSERT INTO seasons (name) VALUES (?)", (name,))
