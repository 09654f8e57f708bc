"""Amends the records or restores a backup, when the landlord's page asks.

A change is made in the journal alone. The table then reloads from there, as it would on a restart.
"""

import sqlite3
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from spoof_table.app.session import Session
from spoof_table.rules.evening import Evening
from spoof_table.rules.moves import Move
from spoof_table.store.journal.transactions import Journal
from spoof_table.store.league import amend, history, names
from spoof_table.words import landlord as landlord_words

PATIENCE_S = 5.0
Done = TypeVar("Done")


class RecordRequests:
    """The part of `TableApi` that changes the past."""

    def __init__(self, session: Session) -> None:
        self._session, self._writer = session, session.writer

    def rename(self, person: int, name: str) -> None:
        self._amend(lambda journal: amend.rename(journal, person, name))

    def merge(self, person: int, into: int) -> None:
        self._amend(lambda journal: amend.merge(journal, person, into))

    def undo_merge(self, person: int) -> None:
        self._amend(lambda journal: amend.undo_merge(journal, person))

    def erase(self, person: int) -> None:
        """The copies go first, so that an erasure which is cut short can be done again."""
        writer = self._writer
        with writer.copies.lock:
            spellings = writer.do(lambda journal: names.spellings(journal.db, person))
            try:
                writer.copies.erase(spellings)
            except (sqlite3.Error, OSError) as error:
                raise ValueError(f"the name could not be cleared from a backup: {error}") from error
            self._amend(lambda journal: amend.erase(journal, person))
            self._session.sound.forget_names()
            writer.do(lambda journal: names.leave_no_trace(journal.db))

    def void(self, game: int) -> list[str]:
        before = self._evening()
        self._amend(lambda journal: amend.void(journal, game))
        after = self._evening()
        with self._writer.reading() as db:
            if after.match.losses == before.match.losses and history.was_lost_tonight(db, game):
                return [landlord_words.MATCH_STAYS_CLOSED]
        return [*landlord_words.what_follows(before, after, voided=True)]

    def undo_void(self, game: int) -> list[str]:
        before = self._evening()
        self._amend(lambda journal: amend.undo_void(journal, game))
        return [*landlord_words.what_follows(before, self._evening(), voided=False)]

    def start_season(self, name: str) -> None:
        self._amend(lambda journal: amend.start_season(journal, name))

    def undo_season(self, season: int) -> None:
        self._amend(lambda journal: amend.undo_season(journal, season))

    def restore(self, journal: Path) -> None:
        with self._writer.copies.lock:
            with self._session.sync.paused:  # or this table's card would go into the backup's draw
                self._writer.replace_with(journal)
                self._let_the_table_catch_up()
            # A repair draws on the latest backup, which must not be of the journal that has gone.
            self._session.upkeep.check_and_back_up(keep_todays=True)

    def _ask(self, job: Callable[[], Done]) -> Done:
        """The referee is the loop's alone, and is read only in a job that is given to this."""
        return self._session.loop.ask(job).result(PATIENCE_S)

    def _evening(self) -> Evening:
        return self._ask(lambda: self._session.referee.evening)

    def _amend(self, change: Callable[[Journal], Iterable[Move]]) -> None:
        self._writer.amend(change)
        self._let_the_table_catch_up()

    def _let_the_table_catch_up(self) -> None:
        """It reloads at the end of a turn, and acts on that in the next."""
        give_up = time.monotonic() + PATIENCE_S
        while self._writer.has_reloaded and time.monotonic() < give_up:
            self._ask(lambda: None)
        for _ in range(2):
            self._ask(lambda: None)
