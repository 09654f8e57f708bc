"""The league, worked out from the stored results in one pass."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field

from spoof_table.store.results import PlayerResult
from spoof_table.text.spelling import folded

_RESULTS = """
    SELECT season, person, name, results.* FROM chapters
    JOIN results ON game = chapters.id
    LEFT JOIN players ON players.evening = chapters.evening AND players.player = results.player
    LEFT JOIN people ON people.id = person
    WHERE NOT void AND NOT house_player ORDER BY game
"""
_BOARD = """
    SELECT name, count(*), sum(lost), sum(fair_share) FROM chapters
    JOIN results ON game = chapters.id
    JOIN players ON players.evening = chapters.evening AND players.player = results.player
    JOIN people ON people.id = person
    WHERE NOT void AND season = (SELECT max(id) FROM seasons)
    GROUP BY person ORDER BY round(sum(lost - fair_share), 6), folded LIMIT ?
"""
_TONIGHT = """
    WITH latest AS (SELECT evening, opening FROM chapters WHERE is_game ORDER BY id DESC LIMIT 1)
    SELECT
        coalesce(name, 'Seat ' || json_extract(latest.opening, '$.seat_of.' || results.player)),
        sum(rounds_bought) AS rounds
    FROM latest
    JOIN chapters ON chapters.id >= latest.evening
    JOIN results ON game = chapters.id
    LEFT JOIN players ON players.evening = latest.evening AND players.player = results.player
    LEFT JOIN people ON people.id = person
    WHERE NOT void AND NOT house_player AND rounds_bought
    GROUP BY coalesce(person, -results.player) ORDER BY rounds DESC, 1
"""


@dataclass
class Luck:
    games: int = 0
    losses: int = 0
    fair_share: float = 0  # the losses to expect by lot, at tables of those sizes

    @property
    def spared(self) -> float:
        return self.fair_share - self.losses

    def add(self, result: PlayerResult) -> None:
        self.games += 1
        self.losses += result.lost
        self.fair_share += result.fair_share


@dataclass
class Standing(Luck):
    name: str = ""
    streak: int = 0  # games since the last loss
    best_streak: int = 0
    first_outs: int = 0
    spoofs: int = 0
    full_houses: int = 0
    bum_shouts: int = 0
    rounds_bought: int = 0

    def add(self, result: PlayerResult) -> None:
        super().add(result)
        self.streak = 0 if result.lost else self.streak + 1
        self.best_streak = max(self.best_streak, self.streak)
        self.first_outs += result.first_out
        self.spoofs += result.spoofs
        self.full_houses += result.full_houses
        self.bum_shouts += result.bum_shouts
        self.rounds_bought += result.rounds_bought


@dataclass(frozen=True)
class CameraRecord:
    read: int = 0
    asked: int = 0
    corrected: int = 0


@dataclass
class League:
    season: str
    games: int = 0
    standings: list[Standing] = field(default_factory=list)  # named people, the luckiest first
    tonight: list[tuple[str, int]] = field(default_factory=list)  # who has bought how many rounds
    beginners: Luck = field(default_factory=Luck)  # each person's first game ever
    proposers: Luck = field(default_factory=Luck)
    camera: CameraRecord = CameraRecord()


def seasons(db: sqlite3.Connection) -> dict[int, str]:
    return dict(db.execute("SELECT id, name FROM seasons ORDER BY id"))


def read_league(db: sqlite3.Connection, season: int | None = None) -> League:
    """Of the latest season unless told; season 0 is all of them. Raises `LookupError`."""
    titles = {0: "All time"} | seasons(db)
    season = max(titles) if season is None else season
    if season not in titles:
        raise LookupError(f"there is no season {season}; the latest is {max(titles)}")
    league, standings, last_game = League(titles[season]), dict[int, Standing](), None
    debuted: set[int | None] = {None}
    for played_in, person, name, game, *columns in db.execute(_RESULTS):
        debut = person not in debuted
        debuted.add(person)
        if season not in (0, played_in):
            continue
        result = PlayerResult(*columns)
        league.games += game != last_game
        last_game = game
        if person:
            standings.setdefault(person, Standing(name=name)).add(result)
        if debut:
            league.beginners.add(result)
        if result.proposed:
            league.proposers.add(result)
    league.standings = sorted(
        standings.values(), key=lambda s: (-round(s.spared, 6), folded(s.name))
    )
    league.tonight = list(_tonight(db))
    league.camera = CameraRecord(
        *db.execute(
            "SELECT coalesce(sum(hands_read), 0), coalesce(sum(hands_asked), 0),"
            " coalesce(sum(hands_corrected), 0) FROM chapters WHERE ? IN (0, season)",
            (season,),
        ).fetchone()
    )
    return league


def board(db: sqlite3.Connection, places: int) -> list[tuple[str, int, int, float]]:
    """The top of this season's league: name, games, losses and fair share.

    All in SQL, which lets go of the interpreter, so years of games do not slow the table's loop.
    """
    top = db.execute(_BOARD, (places,))
    return [(name, games, lost, round(share, 1)) for name, games, lost, share in top]


def _tonight(db: sqlite3.Connection) -> Iterable[tuple[str, int]]:
    """Tonight is the latest evening with a game in it. Nameless players go by their seats."""
    return db.execute(_TONIGHT)
