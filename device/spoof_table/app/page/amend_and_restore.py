"""Amends the records or restores a backup, when the landlord's page asks.

A change is made in the journal alone. The table then reloads from there, as it would on a restart.
"""

import sqlite3
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from spoof_table.app.session import Session
from spoof_table.rules.evening import Evening
from spoof_table.rules.moves import Move
from spoof_table.store.backups import archive
from spoof_table.store.league import amend, names
from spoof_table.words import landlord as landlord_words

PATIENCE_S = 5.0
Done = TypeVar("Done")


class RecordRequests:
    """The part of `TableApi` that changes the past."""

    def __init__(self, session: Session) -> None:
        self._session, self._writer = session, session.writer

    def amend(self, change: Callable[..., Iterable[Move]], *arguments: object) -> None:
        self._writer.amend(lambda journal: change(journal, *arguments))
        self._let_the_table_catch_up()

    def erase(self, person: int) -> None:
        """The copies go first, so that an erasure which is cut short can be done again."""
        writer = self._writer
        with writer.points.lock:
            who = writer.do(lambda journal: names.identity_of(journal.db, person))
            try:
                writer.points.erase(who)
            except (sqlite3.Error, OSError) as error:
                raise ValueError(f"the name could not be cleared from a backup: {error}") from error
            self.amend(amend.erase, who)
            self._session.sound.forget_names()
            writer.do(lambda journal: names.leave_no_trace(journal.db))

    def void(self, game: int) -> list[str]:
        before = self._evening()
        self.amend(amend.void, game)
        after = self._evening()
        with self._writer.reading() as db:
            if after.match.losses == before.match.losses and amend.was_lost_tonight(db, game):
                return [landlord_words.MATCH_STAYS_CLOSED]
        return [*landlord_words.what_follows(before, after, voided=True)]

    def undo_void(self, game: int) -> list[str]:
        before = self._evening()
        self.amend(amend.undo_void, game)
        return [*landlord_words.what_follows(before, self._evening(), voided=False)]

    def restore(self, backup: Path) -> str:
        with backup.open("rb") as file:
            copy = archive.unpacked(file)
        # Without the pause, this table's card would go into the backup's draw.
        with closing(copy.db), self._writer.points.lock, self._session.sync.paused:
            before = self._writer.restore(copy.db)
            self._let_the_table_catch_up()
        return before

    def last_replaced(self) -> str:
        return self._writer.last_replaced

    def _ask(self, job: Callable[[], Done]) -> Done:
        """The referee is the loop's alone, and is read only in a job that is given to this."""
        return self._session.loop.ask(job).result(PATIENCE_S)

    def _evening(self) -> Evening:
        return self._ask(lambda: self._session.referee.evening)

    def _let_the_table_catch_up(self) -> None:
        """It reloads at the end of a turn, and acts on that in the next."""
        give_up = time.monotonic() + PATIENCE_S
        while self._writer.has_reloaded and time.monotonic() < give_up:
            self._ask(lambda: None)
        for _ in range(2):
            self._ask(lambda: None)
