"""What a journal holds, in brief, so that two can be compared before one replaces the other."""

import sqlite3
from dataclasses import dataclass
from datetime import datetime

from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.evening import Evening
from spoof_table.store import championships
from spoof_table.store.journal.transactions import Journal
from spoof_table.store.landlord_settings import LandlordSettings
from spoof_table.store.league import history, names, standings

_FINISHED_GAMES = """
    SELECT id, began, void FROM chapters WHERE is_game AND id IN (SELECT game FROM results)
"""


@dataclass(frozen=True)
class JournalSummary:
    """All that a restore would change."""

    games: frozenset[tuple[int, int]]  # those that count, each by its number and its time
    void_games: frozenset[tuple[int, int]]
    last_played: datetime | None
    people: tuple[str, ...]
    seasons: tuple[str, ...]
    choices: LandlordSettings
    championship: Championship | None  # if it has not been put away
    evening: Evening

    @classmethod
    def of(cls, db: sqlite3.Connection) -> "JournalSummary":
        games = db.execute(_FINISHED_GAMES).fetchall()
        night, last = championships.read(db), Journal(db).resume()
        return cls(
            frozenset((game, began) for game, began, void in games if not void),
            frozenset((game, began) for game, began, void in games if void),
            history.past_game(db, max(games)[0]).began if games else None,
            tuple(names.people(db).values()),
            tuple(standings.seasons(db).values()),
            LandlordSettings.read(db),
            night if night and not night.put_away else None,
            last.closing if last else Evening(),
        )
