"""The journal as it would be if the disk had taken every move."""

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from spoof_table.rules.evening import Evening
from spoof_table.rules.moves import Move
from spoof_table.store import backup, damage, notes, schema
from spoof_table.store.chapters import steps_from
from spoof_table.store.copies import Copies
from spoof_table.store.journal import Bookmark, Journal


@dataclass(frozen=True)
class Held:
    """What is waiting for the disk, small enough to be sent to the page."""

    mark: Bookmark | None
    evening: Evening  # before the first of the moves
    moves: tuple[tuple[Move, float], ...]  # with when each was made
    notes: Mapping[str, object]

    def write_to(self, db: sqlite3.Connection) -> None:
        steps = steps_from(self.evening, (move for move, _ in self.moves))
        for name, value in self.notes.items():
            notes.keep(db, name, value)
        Journal(db, self.mark).write(
            replace(step, made_at=made_at)
            for step, (_, made_at) in zip(steps, self.moves, strict=True)
        )


def open_with_held(file: Path, ask: Callable[[], Held | None]) -> sqlite3.Connection:
    """To read. The file is opened first, so that no move is both in it and held."""
    db = schema.open_to_read(file) if file.exists() else schema.in_memory()
    if not (held := ask()):
        return db
    with closing(db):
        copy = schema.in_memory(db)
    held.write_to(copy)
    return copy


def sound_copy(file: Path, ask: Callable[[], Held | None]) -> tuple[sqlite3.Connection, bool]:
    """In memory, with every row checked, and whether there was damage to leave out."""
    try:
        with closing(open_with_held(file, ask)) as db:
            copy = schema.in_memory(db)
        if damage.is_sound(copy) and backup.can_be_resumed(copy):
            return copy, False
    except sqlite3.Error as error:
        if not schema.may_be_damage(error):
            raise
    copy = Copies(file.parent).salvage().db
    if held := ask():
        held.write_to(copy)
    return copy, True
