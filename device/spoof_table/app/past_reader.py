"""Tells the referee of the games that it did not see: other nights', and any before a restart."""

import sqlite3
from concurrent.futures import Executor, Future

from spoof_table.app.loop import Loop
from spoof_table.rules.evening import Evening
from spoof_table.store.past import read_past
from spoof_table.store.writer import JournalWriter
from spoof_table.values.past import Past, named_people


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
