"""The top of the league, for the screen of a table that nobody is playing at."""

import sqlite3
from concurrent.futures import Executor
from contextlib import suppress

from spoof_table.store import league
from spoof_table.store.writer import JournalWriter
from spoof_table.values.view import League
from spoof_table.words import screen as words

ON_THE_BOARD = 8


class LeagueBoard:
    """Reads the league in the background, and only after it may have changed."""

    def __init__(self, writer: JournalWriter, background: Executor) -> None:
        self.rows: League = ()
        self._writer, self._background = writer, background
        self._stale = True

    def mark_stale(self) -> None:
        self._stale = True

    def refresh(self) -> None:
        if self._stale:
            self._stale = False
            self._background.submit(self._read)

    def _read(self) -> None:
        with suppress(sqlite3.Error), self._writer.reading() as db:
            top = league.read_league(db).standings[:ON_THE_BOARD]
            rows = [(s.name, str(s.games), str(s.losses), f"{s.fair_share:.1f}") for s in top]
            self.rows = (words.BOARD, *rows) if rows else ()
