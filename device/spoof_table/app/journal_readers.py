"""Reads from the journal what the referee did not see: earlier games, and the league's top."""

import sqlite3
from concurrent.futures import Executor, Future
from contextlib import suppress

from spoof_table.app.loop import Loop
from spoof_table.rules.evening import Evening
from spoof_table.store.journal.writer import JournalWriter
from spoof_table.store.league import standings
from spoof_table.store.league.past import read_past
from spoof_table.values.past import Past, named_people
from spoof_table.values.view import League
from spoof_table.words import screen as words


class PastReader:
    """Reads the journal in the background, when the referee's past has a gap in it."""

    def __init__(self, writer: JournalWriter, loop: Loop, background: Executor) -> None:
        self._writer, self._loop, self._background = writer, loop, background
        self._seen_to: Past | None = None
        self._reading: Future[Past | None] | None = None

    def turn(self) -> None:
        referee = self._loop.referee
        if self._reading:
            if not self._reading.done():
                return
            # If the table has moved on to another game meanwhile, what was read is out of date.
            if (past := self._reading.result()) and referee.past is self._seen_to:
                referee.configure(past=past)
                self._seen_to = past
            self._reading = None
        past, evening = referee.past, referee.evening
        due = past.tonight is None or evening.game is not None
        if past is not self._seen_to and due and self._loop.all_stored:
            self._seen_to = past
            named = evening.present.intersection(named_people(evening).values())
            if past.tonight is None or not named <= past.looked_up:
                self._reading = self._background.submit(self._read, evening)

    def _read(self, evening: Evening) -> Past | None:
        try:
            with self._writer.reading() as db:
                return read_past(db, evening)
        except sqlite3.Error:  # the screen then says only what the table has seen for itself
            return None


ON_THE_BOARD = 8


class LeagueBoard:
    """Reads the league in the background, and only after it may have changed."""

    def __init__(self, writer: JournalWriter, background: Executor) -> None:
        self.rows: League = ()
        self._writer, self._background = writer, background
        self._changes: int | None = None

    def refresh(self) -> None:
        if self._changes != (changes := self._writer.changes):
            self._changes = changes
            self._background.submit(self._read)

    def _read(self) -> None:
        with suppress(sqlite3.Error), self._writer.reading() as db:
            top = standings.read_league(db).standings[:ON_THE_BOARD]
            rows = [(s.name, str(s.games), str(s.losses), f"{s.fair_share:.1f}") for s in top]
            self.rows = (words.BOARD, *rows) if rows else ()
