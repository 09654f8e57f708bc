"""Championships in the journal. The page, the command line and the table may all amend one."""

import datetime
import secrets
import sqlite3
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

import msgspec

from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.house import House, RuleError
from spoof_table.store.journal import schema
from spoof_table.text.spelling import quoted

Amendment: TypeAlias = Callable[[Championship], Championship]

_SEEDS_BY_CHANCE = 10**6  # short enough to write down
_CHOSEN = "id = coalesce(?, (SELECT max(id) FROM championships))"


@dataclass(frozen=True)
class Change:
    """A championship on either side of something that its organiser does."""

    before: Championship
    after: Championship
    made: bool = False


def draw(
    names: Sequence[str], rules: Competition, preset: str, games: int, seed: int | None, date: str
) -> Championship:
    """A new championship, for `add` to store. With no date it is today's."""
    try:
        day = datetime.date.fromisoformat(date) if date else datetime.date.today()
    except ValueError:
        raise ValueError(f"write the date as 2026-03-14, not {quoted(date)}") from None
    seed = secrets.randbelow(_SEEDS_BY_CHANCE) if seed is None else seed
    house = House().set("preset", preset)
    night = organiser.make_the_draw(secrets.token_hex(8), rules, names, seed, house, games)
    return replace(night, date=day.isoformat())


def numbers(db: sqlite3.Connection) -> list[int]:
    """The latest first."""
    return [number for (number,) in db.execute("SELECT id FROM championships ORDER BY id DESC")]


def read(db: sqlite3.Connection, number: int | None = None) -> Championship | None:
    """The latest, unless told."""
    row = db.execute(f"SELECT state FROM championships WHERE {_CHOSEN}", (number,)).fetchone()
    return _decoded(row[0]) if row else None


def edition(db: sqlite3.Connection) -> str:
    """Differs whenever the latest does, even after a backup is restored."""
    row = db.execute(f"SELECT id, edits, state FROM championships WHERE {_CHOSEN}", (None,))
    return next((f"{n}-{edits}-{zlib.crc32(state.encode())}" for n, edits, state in row), "none")


def add(journal: Path, night: Championship, *, dry_run: bool = False) -> None:
    """It takes the place of a draw that was never begun. Earlier ones are kept."""
    with closing(schema.open_to_write(journal)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        last = read(db)
        if last and last.begun and last.to_play and not last.put_away:
            raise ValueError("a championship is under way; end it first")
        if dry_run:
            return
        if last and not last.begun:
            _rewrite(db, night)
        else:
            db.execute("INSERT INTO championships (state) VALUES (?)", (_encoded(night),))


def change(journal: Path, amendment: Amendment, go_ahead: Callable[[Change], bool]) -> Change:
    """Stores it only if `go_ahead` says so. Raises `LookupError` if there is none to change."""
    with closing(schema.open_to_write(journal)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        if not (before := read(db)):
            raise LookupError("there is no championship yet, so make a draw first")
        try:
            proposed = Change(before, amendment(before))
        except RuleError:
            if not before.put_away:
                raise
            proposed = Change(before, before)
        if before.put_away and proposed.after.put_away:
            raise LookupError("there is no championship under way; to carry on, undo its end")
        if not go_ahead(proposed):
            return proposed
        if proposed.after is not before:
            _rewrite(db, proposed.after)
    return replace(proposed, made=True)


def amend(journal: Path, amendment: Amendment) -> Championship:
    """With nobody to ask."""
    return change(journal, amendment, lambda _: True).after


def rename(db: sqlite3.Connection, old: str, new: str) -> None:
    for number, state in db.execute("SELECT id, state FROM championships").fetchall():
        _rewrite(db, organiser.rename_everywhere(_decoded(state), old, new), number)


def _rewrite(db: sqlite3.Connection, night: Championship, number: int | None = None) -> None:
    db.execute(
        f"UPDATE championships SET state = ?, edits = edits + 1 WHERE {_CHOSEN}",
        (_encoded(night), number),
    )


def _encoded(night: Championship) -> str:
    return msgspec.json.encode(night).decode()


def _decoded(state: str) -> Championship:
    try:
        return msgspec.json.decode(state, type=Championship)
    except msgspec.DecodeError as error:
        raise schema.DamagedError(f"the championship cannot be read: {error}") from error
