"""The top of the league, for the screen of a table that nobody is playing at."""

import sqlite3
from concurrent.futures import Executor
from contextlib import closing, suppress
from pathlib import Path

from spoof_table.store import league, schema
from spoof_table.values.view import League
from spoof_table.words import screen as words

ON_THE_BOARD = 8


class LeagueBoard:
    """Reads the league in the background, and only after it may have changed."""

    def __init__(self, journal: Path, background: Executor) -> None:
        self.rows: League = ()
        self._journal, self._background = journal, background
        self._stale = True

    def mark_stale(self) -> None:
        self._stale = True

    def refresh(self) -> None:
        if self._stale:
            self._stale = False
            self._background.submit(self._read)

    def _read(self) -> None:
        with suppress(sqlite3.Error), closing(schema.open_to_read(self._journal)) as db:
            rows = [tuple(map(str, row)) for row in league.board(db, ON_THE_BOARD)]
            self.rows = (words.BOARD, *rows) if rows else ()
