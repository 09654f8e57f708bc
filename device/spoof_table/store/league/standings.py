"""The league, worked out from the stored results.

The sums of earlier evenings are kept in a note, so that only the latest games need be read.
"""

import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from spoof_table.store.journal import notes
from spoof_table.store.journal.schema import DamagedError
from spoof_table.store.league.results import PlayerResult
from spoof_table.text.spelling import folded

ALL_TIME = 0
SUMS_NOTE = "league"
NIGHT_GAP_S = 6 * 3600  # with no game, after which it is another night
BEYOND_ALL = 2**62
BEGAN = f"max(0, min(coalesce(CAST(began AS INTEGER), 0), {2**35}))"  # a time, even if damaged
_RESULTS = f"""
    SELECT season, person, game, {", ".join(f"results.{name}" for name in PlayerResult._fields)}
    FROM chapters
    JOIN results ON game = chapters.id
    LEFT JOIN players ON players.evening = chapters.evening AND players.player = results.player
    WHERE chapters.id >= ? AND chapters.id < ? AND NOT void AND NOT house_player
    ORDER BY chapters.id, results.player
"""
_HANDS = """
    SELECT season, sum(hands_read), sum(hands_asked), sum(hands_corrected) FROM chapters
    WHERE id >= ? AND id < ? GROUP BY season
"""
_GAMES_AT_THE_LAST_TABLE = f"""
    SELECT id, {BEGAN} FROM chapters WHERE is_game
    AND id >= (SELECT evening FROM chapters WHERE is_game ORDER BY id DESC) ORDER BY id DESC
"""
_GAMES_BETWEEN = "SELECT count(*) FROM chapters WHERE is_game AND id >= ? AND id < ?"
# Nameless players go by their seats.
_ROUNDS = """
    SELECT
        coalesce(name, 'Seat ' || coalesce(
            iif(json_valid(opening), json_extract(opening, '$.seat_of.' || results.player), NULL),
            '?'
        )),
        sum(rounds_bought) AS rounds
    FROM chapters
    JOIN results ON game = chapters.id
    LEFT JOIN players ON players.evening = chapters.evening AND players.player = results.player
    LEFT JOIN people ON people.id = person
    WHERE chapters.id >= ? AND NOT void AND NOT house_player AND rounds_bought
    GROUP BY coalesce(person, -results.player) ORDER BY rounds DESC, 1
"""


@dataclass
class Luck:
    """Losses, beside those to expect by chance."""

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
    """One person's row in the league."""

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
    """How many hands the camera read, asked about and got wrong."""

    read: int = 0
    asked: int = 0
    corrected: int = 0


@dataclass
class League:
    """All the figures of one season, or of all time."""

    season: str
    games: int
    standings: list[Standing]  # named people, the luckiest first
    tonight: list[tuple[str, int]]  # who bought how many rounds on the latest night
    which_night: str  # "tonight", or "on Fri 12 Mar 2027"
    beginners: Luck  # each person's first game ever
    proposers: Luck
    camera: CameraRecord


@dataclass
class _Season:
    games: int = 0
    standings: dict[int, Standing] = field(default_factory=dict)  # by person, with no names
    beginners: Luck = field(default_factory=Luck)
    proposers: Luck = field(default_factory=Luck)
    hands: list[int] = field(default_factory=lambda: [0, 0, 0])


@dataclass
class _Sums:
    dealt: int  # games, whatever became of them
    before: int = 0  # the first chapter that is not in them
    seasons: dict[int, _Season] = field(default_factory=dict)

    def season(self, number: int) -> _Season:
        return self.seasons.get(number) or self.seasons.setdefault(number, _Season())


def seasons(db: sqlite3.Connection) -> dict[int, str]:
    return dict(db.execute("SELECT id, name FROM seasons ORDER BY id"))


def read_league(db: sqlite3.Connection, season: int | None = None) -> League:
    """Of the latest season unless told; season 0 is all of them. Raises `LookupError`."""
    titles = {ALL_TIME: "All time"} | seasons(db)
    season = max(titles) if season is None else season
    if season not in titles:
        raise LookupError(f"there is no season {season}; the latest is {max(titles)}")
    sums = _sums(db, BEYOND_ALL).season(season)
    names = dict(db.execute("SELECT id, name FROM people"))
    named = (replace(s, name=names[p]) for p, s in sums.standings.items() if p in names)
    return League(
        titles[season],
        sums.games,
        sorted(named, key=lambda s: (-round(s.spared, 6), folded(s.name))),
        *_latest_night(db),
        sums.beginners,
        sums.proposers,
        CameraRecord(*sums.hands),
    )


def game_numbers(db: sqlite3.Connection, games: Iterable[int]) -> dict[int, int]:
    """As people count them, by stored number. A void game keeps its place in the count."""
    sums, numbers = _kept_sums(db), {}
    at, count = sums.before, sums.dealt
    for game in sorted(games):
        (between,) = db.execute(_GAMES_BETWEEN, sorted((at, game + 1))).fetchone()
        count, at = count + between if game >= at else count - between, game + 1
        numbers[game] = count
    return numbers


def sum_up(db: sqlite3.Connection, before: int) -> None:
    """Keeps the sums of every chapter before that one."""
    notes.keep(db, SUMS_NOTE, _sums(db, before))


def forget_sums(db: sqlite3.Connection, since: int = 0) -> None:
    """After a change to that chapter or to later ones, unless the sums stop short of it."""
    if _kept_sums(db).before > since:
        notes.drop(db, SUMS_NOTE)


def _latest_night(db: sqlite3.Connection) -> tuple[list[tuple[str, int]], str]:
    night: list[tuple[int, int]] = []
    for game, began in db.execute(_GAMES_AT_THE_LAST_TABLE).fetchall():
        if night and night[-1][1] - began >= NIGHT_GAP_S:
            break
        night.append((game, began))
    if not night:
        return [], "tonight"
    (first, began), is_over = night[-1], time.time() - night[0][1] >= NIGHT_GAP_S
    when = f"on {datetime.fromtimestamp(began):%a %d %b %Y}" if is_over else "tonight"
    return db.execute(_ROUNDS, (first,)).fetchall(), when


def _kept_sums(db: sqlite3.Connection) -> _Sums:
    try:
        return notes.read(db, SUMS_NOTE, _Sums) or _Sums(0)
    except DamagedError:  # they can be worked out again
        return _Sums(0)


def _sums(db: sqlite3.Connection, before: int) -> _Sums:
    sums, last_game = _kept_sums(db), None
    if sums.before > before:
        sums = _Sums(0)
    span, all_time = (sums.before, before), sums.season(ALL_TIME)
    for number, person, game, *columns in db.execute(_RESULTS, span):
        result, debut = PlayerResult(*columns), person and person not in all_time.standings
        for season in (all_time, sums.season(number)):
            season.games += game != last_game
            if person:
                standings = season.standings
                (standings.get(person) or standings.setdefault(person, Standing())).add(result)
            if debut:
                season.beginners.add(result)
            if result.proposed:
                season.proposers.add(result)
        last_game = game
    for number, *hands in db.execute(_HANDS, span):
        for season in (all_time, sums.season(number)):
            season.hands = [sum(pair) for pair in zip(season.hands, hands, strict=True)]
    sums.dealt += db.execute(_GAMES_BETWEEN, span).fetchone()[0]
    sums.before = before
    return sums
