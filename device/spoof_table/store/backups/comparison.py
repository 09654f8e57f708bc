"""What a journal holds, and what would change if a backup took its place."""

import sqlite3
from collections.abc import Collection, Iterator
from typing import NamedTuple

from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.evening import Evening
from spoof_table.store import championships
from spoof_table.store.journal.transactions import Journal
from spoof_table.store.landlord_settings import LandlordSettings, WaitingRules
from spoof_table.store.league import history, names, standings
from spoof_table.words import rules as rule_words
from spoof_table.words import screen as words

_MOST_LISTED = 8
# A restore gives numbers out again, so a game or an evening is known by its time as well.
_GAMES = """
    SELECT chapters.id, began, void, name, group_concat(player || ':' || lost) FROM chapters
    JOIN results ON game = chapters.id JOIN seasons ON seasons.id = season GROUP BY chapters.id
"""
_PLACES = """
    SELECT players.evening, began, player, name FROM players
    JOIN chapters ON chapters.id = players.evening LEFT JOIN people ON people.id = person
"""


class _Result(NamedTuple):
    void: bool
    season: str
    who_lost: str


class Contents:
    """All that a restore can change, as a table with that many seats would have it."""

    def __init__(self, db: sqlite3.Connection, seats: int) -> None:
        self.games = {row[:2]: _Result(*row[2:]) for row in db.execute(_GAMES)}
        self.counted = standings.read_league(db, standings.ALL_TIME).games
        self.last_played = self.games and history.past_game(db, max(self.games)[0]).began
        self.places = {row[:3]: row[3] for row in db.execute(_PLACES)}
        self.people = [*names.people(db).values()]
        self.seasons = [*standings.seasons(db).values()]
        self.choices, self.waiting = LandlordSettings.read(db), WaitingRules.read(db)
        self.house = house if (house := self.choices.house) and house.fits(seats) else None
        self.nights = [
            n for each in championships.numbers(db) if (n := championships.read(db, each))
        ]
        evening = last.closing if (last := Journal(db).resume()) else Evening()
        self.evening = evening if evening.anybody_here else None

    def in_brief(self) -> dict[str, str]:
        return {
            "Games": f"{self.counted:,}",
            "Last played": f"{self.last_played:%a %d %b %Y, %H:%M}" if self.games else "Never",
            "People": _some(self.people) or "None",
            "Seasons": _some(self.seasons),
            "Rules": rule_words.title(self.house) if self.house else "From the settings file",
            "Championship": _championship(self.nights[0]) if self.nights else "None",
            "At the table": _some(_seated(self.evening)) or "Nobody",
        }


def changes(now: Contents, then: Contents) -> list[str]:
    """A sentence for each, if the one is replaced by the other."""
    found = (*_to_games(now, then), *_to_names(now, then), *_to_the_rest(now, then))
    return [words.sentence(change) for change in found]


def _to_games(now: Contents, then: Contents) -> Iterator[str]:
    both = [(now.games[game], then.games[game]) for game in now.games.keys() & then.games.keys()]
    for games, fate in (
        (sum(not now.games[game].void for game in now.games.keys() - then.games), "will go"),
        (
            sum(not then.games[game].void for game in then.games.keys() - now.games),
            "will come back",
        ),
        (sum(a.void > b.void for a, b in both), "that you voided will count again"),
        (sum(a.void < b.void for a, b in both), "will be void again"),
        (sum(a.who_lost != b.who_lost for a, b in both), "will have another result"),
        (sum(a.season != b.season for a, b in both), "will be in another season"),
    ):
        if games:
            yield f"{_count(games, 'game')} {fate}"


def _to_names(now: Contents, then: Contents) -> Iterator[str]:
    yield from _comings_and_goings("name", now.people, then.people)
    pairs = {(now.places[at], then.places[at]) for at in now.places.keys() & then.places.keys()}
    for name, was in sorted(pairs, key=str):
        if name and name != was:
            yield f"games that are now {name}'s will be {was or 'a nameless seat'}'s"
        elif name != was:
            yield f"games that now have no name will be {was}'s, even if you erased that name"


def _to_the_rest(now: Contents, then: Contents) -> Iterator[str]:
    yield from _comings_and_goings("season", now.seasons, then.seasons)
    for one, other, fate in ((now, then, "will go"), (then, now, "will come back")):
        for night in one.nights:
            if night not in other.nights:
                yield f"a championship {fate} ({_championship(night).lower()})"
    a, b = now.choices, then.choices
    for what, differs in (
        ("your usual rules", now.house != then.house),
        ("any rules that are waiting", now.waiting != then.waiting),
        ("your dares", a.dares != b.dares),
        ("the volume and quiet hours", (a.volume, a.quiet_hours) != (b.volume, b.quiet_hours)),
        ("the speaker", a.speaker != b.speaker),
        ("the seats and the tally", now.evening != then.evening),
    ):
        if differs:
            yield f"{what} will be as in the backup"
    if now.evening and not now.evening.between_games and now.evening != then.evening:
        yield "the game under way will go"
    if b.house and not then.house:
        yield "the backup's rules need more seats, so those in the settings file will be used"


def _comings_and_goings(kind: str, now: Collection[str], then: Collection[str]) -> Iterator[str]:
    for these, fate in (({*now} - {*then}, "will go"), ({*then} - {*now}, "will come back")):
        if these:
            yield f"the {kind}{'s' * (len(these) > 1)} {_some(sorted(these))} {fate}"


def _championship(night: Championship) -> str:
    state = "Drawn" if not night.begun else "Under way" if night.to_play else "Finished"
    return f"{state}: {_count(len(night.names), 'player')}, {_count(len(night.results), 'result')}"


def _seated(evening: Evening | None) -> list[str]:
    return [words.name(evening, player) for player in evening.seated.values()] if evening else []


def _some(things: list[str]) -> str:
    shown, more = things[:_MOST_LISTED], len(things) - _MOST_LISTED
    return words.listed([*shown, *[f"{more} more"] * (more > 0)]) if things else ""


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"
