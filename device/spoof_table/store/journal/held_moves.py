"""The journal as it would be if the disk had taken every move."""

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from spoof_table.rules.evening import Evening
from spoof_table.rules.moves import Move
from spoof_table.store.backups.restore_points import RestorePoints
from spoof_table.store.journal import notes, schema
from spoof_table.store.journal.chapters import steps_from
from spoof_table.store.journal.transactions import Bookmark, Journal
from spoof_table.store.repair import damage
from spoof_table.store.repair.salvage import Salvaged, is_whole


@dataclass(frozen=True)
class HeldMoves:
    """What is waiting for the disk, small enough to be sent to the page."""

    mark: Bookmark | None
    evening: Evening  # before the first of the moves
    moves: tuple[tuple[Move, float], ...]  # with when each was made
    notes: Mapping[str, object]
    unrepaired: bool = False  # the journal is damaged too, and the disk will not take a repair

    def write_to(self, db: sqlite3.Connection) -> None:
        steps = steps_from(self.evening, (move for move, _ in self.moves))
        for name, value in self.notes.items():
            notes.keep(db, name, value)
        Journal(db, self.mark).write(
            replace(step, made_at=made_at)
            for step, (_, made_at) in zip(steps, self.moves, strict=True)
        )


def open_with_held(file: Path, ask: Callable[[], HeldMoves | None]) -> sqlite3.Connection:
    """To read. The file is opened first, so that no move is both in it and held."""
    if (held := ask()) and held.unrepaired:
        return _salvaged(file, held).db
    db = schema.open_to_read(file) if file.exists() or schema.is_lost(file) else schema.in_memory()
    if not (held := ask()):
        return db
    with closing(db):
        copy = schema.in_memory(db)
    held.write_to(copy)
    return copy


def sound_copy(file: Path, ask: Callable[[], HeldMoves | None]) -> Salvaged:
    """In memory, with every row checked."""
    with damage.unless_damaged(), closing(open_with_held(file, ask)) as db:
        if is_whole(copy := schema.in_memory(db)):
            return Salvaged(copy)
    return _salvaged(file, ask())


def _salvaged(file: Path, held: HeldMoves | None) -> Salvaged:
    salvaged = RestorePoints(file.parent).salvage()
    if held:
        held.write_to(salvaged.db)
    return salvaged
