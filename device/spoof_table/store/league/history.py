"""Past games, found by who played and when."""

import sqlite3
import unicodedata
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from spoof_table.store.journal.chapters import Chapter, UnplayableError, read_chapter
from spoof_table.store.journal.schema import DamagedError
from spoof_table.store.league import names
from spoof_table.store.league.standings import BEGAN, BEYOND_ALL
from spoof_table.text.spelling import folded
from spoof_table.words import screen as words

GAMES_A_PAGE = 20
NIGHT_ENDS = timedelta(hours=5)  # a game after midnight is also found under the day before
# A game that has no results goes by who was at the table when it began.
_PLAYED_BY = """
    EXISTS (
        SELECT 1 FROM players WHERE players.evening = chapters.evening AND person IN ({people})
        AND iif(
            EXISTS (SELECT 1 FROM results WHERE game = chapters.id),
            player IN (SELECT player FROM results WHERE game = chapters.id),
            player IN (SELECT value FROM json_each(opening, '$.present'))
        )
    )
"""
_PLAYERS = """
    SELECT coalesce(name, 'a nameless seat'), lost FROM chapters
    JOIN results ON game = chapters.id
    LEFT JOIN players ON players.evening = chapters.evening AND players.player = results.player
    LEFT JOIN people ON people.id = person
    WHERE chapters.id = ?
"""


@dataclass(frozen=True)
class PastGame:
    """A stored game. Its result is the league's, and stands even if its moves are lost."""

    id: int
    began: datetime
    void: bool
    players: tuple[str, ...]
    payers: tuple[str, ...]
    chapter: Chapter | None  # None if it cannot be replayed
    newly_damaged: bool = False

    @property
    def is_whole(self) -> bool:
        game = self.chapter and self.chapter.game
        return bool(self.chapter and (not self.payers or (game and game.ending)))

    @property
    def result(self) -> str:
        if self.chapter and (game := self.chapter.game) and game.ending:
            return words.ending(game, self.chapter.closing)
        if self.payers:
            return words.sentence(f"{words.listed(self.payers)} lost")[:-1]
        return "Not finished" if self.chapter else "No result"

    @property
    def line_up(self) -> str:
        if not (self.chapter and (game := self.chapter.game)):
            return words.listed(self.players) if self.players else ""
        evening = self.chapter.closing
        if not game.house.scoring.teams:
            return words.names(evening, game.players)
        return " ".join(
            words.sentence(f"{team}: {words.names(evening, game.players[first::2])}")
            for first, team in enumerate(words.TEAMS)
        )


def past_games(
    db: sqlite3.Connection, before: int | None = None, name: str = "", day: date | None = None
) -> list[PastGame]:
    """A page of them, the latest first. Each word must be part of the name of somebody in it."""
    wanted: dict[str, object] = {"before": min(before or BEYOND_ALL, BEYOND_ALL)}
    tests = ["is_game", "id < :before"]
    people = {person: _unaccented(who) for person, who in names.people(db).items()} if name else {}
    for word in _unaccented(name).replace(",", " ").split():
        matching = ", ".join(str(person) for person in people if word in people[person])
        tests.append(_PLAYED_BY.format(people=matching))
    if day:
        start = datetime.combine(day, time())
        wanted |= {"from": start.timestamp(), "to": (start + timedelta(1) + NIGHT_ENDS).timestamp()}
        tests.append("began >= :from AND began < :to")
    found = f"SELECT id FROM chapters WHERE {' AND '.join(tests)} ORDER BY id DESC"
    games = db.execute(f"{found} LIMIT {GAMES_A_PAGE}", wanted).fetchall()
    return [past_game(db, game) for (game,) in games]


def past_game(db: sqlite3.Connection, game: int) -> PastGame:
    """Raises `LookupError` if there is none."""
    row = db.execute(
        f"SELECT {BEGAN}, void FROM chapters WHERE id = ? AND is_game", (min(game, BEYOND_ALL),)
    ).fetchone()
    if not row:
        raise LookupError("there is no such game")
    chapter, newly_damaged = None, False
    try:
        chapter = read_chapter(db, game)
    except DamagedError as error:
        newly_damaged = not isinstance(error, UnplayableError)
    players = db.execute(_PLAYERS, (game,)).fetchall()
    return PastGame(
        game,
        datetime.fromtimestamp(row[0]),
        bool(row[1]),
        tuple(name for name, _ in players),
        tuple(name for name, lost in players if lost),
        chapter,
        newly_damaged,
    )


def _unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFKD", folded(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
