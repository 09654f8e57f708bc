"""Reads the finished games that the screen's records and the night's recap are made from."""

import sqlite3

from spoof_table.rules.evening import Evening
from spoof_table.store.journal.chapters import names_in, read_chapter
from spoof_table.store.journal.schema import DamagedError
from spoof_table.text.spelling import folded
from spoof_table.values.past import Past, PlayedGame, named_people

MOST_EARLIER = 100  # games of other nights, since each has to be played again
_LOST = "NOT void AND EXISTS (SELECT 1 FROM results WHERE game = chapters.id)"
_TONIGHT = f"SELECT id FROM chapters WHERE id >= ? AND id < ? AND {_LOST} ORDER BY id"
_EARLIER = """
    SELECT DISTINCT chapters.id, chapters.evening FROM chapters
    JOIN results ON game = chapters.id
    JOIN players ON players.evening = chapters.evening AND players.player = results.player
    JOIN people ON people.id = person
    WHERE chapters.id < ? AND NOT void AND folded IN ({names})
    ORDER BY chapters.id DESC LIMIT ?
"""


def read_past(db: sqlite3.Connection, evening: Evening) -> Past:
    """For the evening that the journal's last chapter leaves on the table."""
    last = db.execute("SELECT id, evening FROM chapters ORDER BY id DESC LIMIT 1").fetchone()
    if not last:
        return Past()
    chapter, evening_id = last
    here = {name: p for name, p in named_people(evening).items() if p in evening.present}
    wanted = _EARLIER.format(names=", ".join("?" * len(here)))
    rows = db.execute(wanted, (evening_id, *here, MOST_EARLIER + 1)).fetchall()
    numbers = {
        night: {p: now for p, who in names_in(db, night).items() if (now := here.get(folded(who)))}
        for night in {night for _, night in rows}
    }
    earlier = (_played(db, game).renumbered(numbers[night]) for game, night in rows[:MOST_EARLIER])
    return Past(
        _tonight(db, evening_id, before=chapter + (evening.game is None)),
        tuple(earlier)[::-1],
        frozenset(here.values()),
        whole=len(rows) <= MOST_EARLIER,
    )


def read_last_night(db: sqlite3.Connection) -> tuple[int, Past, Evening] | None:
    """The latest game that anybody lost, and its evening as that game left it."""
    last = db.execute(f"SELECT id, evening FROM chapters WHERE {_LOST} ORDER BY id DESC LIMIT 1")
    for chapter, evening_id in last.fetchall():
        closing = read_chapter(db, chapter).closing
        tonight = _tonight(db, evening_id, before=chapter + (closing.game is None))
        return chapter, Past(tonight), closing
    return None


def _tonight(db: sqlite3.Connection, evening: int, before: int) -> tuple[PlayedGame, ...]:
    games = db.execute(_TONIGHT, (evening, before)).fetchall()
    return tuple(_played(db, game) for (game,) in games)


def _played(db: sqlite3.Connection, game: int) -> PlayedGame:
    """Who lost it is the league's word, which stands even if its moves are damaged."""
    try:
        replayed = PlayedGame.of(read_chapter(db, game).game)
    except DamagedError:
        replayed = None
    results = "SELECT player, lost, rounds_bought FROM results WHERE game = ?"
    rows = db.execute(results, (game,)).fetchall()
    return replayed or PlayedGame(
        frozenset(player for player, _, _ in rows),
        frozenset(player for player, lost, _ in rows if lost),
        max(rounds for _, _, rounds in rows),
    )
