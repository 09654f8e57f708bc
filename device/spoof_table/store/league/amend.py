"""The landlord's changes to what is stored. One that makes no sense raises `ValueError`.

None of them commits. Each gives the moves that bring the table into line with it, which are then
stored in the same transaction.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from spoof_table.rules import moves
from spoof_table.rules.house import House
from spoof_table.rules.moves import Move
from spoof_table.store import championships
from spoof_table.store.journal import notes
from spoof_table.store.journal.chapters import UnplayableError, payers, read_chapter
from spoof_table.store.journal.transactions import Journal
from spoof_table.store.landlord_settings import NOTE, WAITING_NOTE, LandlordSettings, WaitingRules
from spoof_table.store.league import names, standings, tally
from spoof_table.text.spelling import folded, quoted

_PLACES = "SELECT evening, player FROM players WHERE person = ?"


def rename(journal: Journal, person: int, name: str) -> list[Move]:
    db, old = journal.db, names.name_of(journal.db, person)
    try:
        db.execute(
            "UPDATE people SET name = ?, folded = ? WHERE id = ?", (name, folded(name), person)
        )
    except sqlite3.IntegrityError:
        raise ValueError(f"there is already a {quoted(name)}; merge them instead") from None
    db.execute("INSERT OR IGNORE INTO former_names VALUES (?, ?, NULL)", (person, old))
    championships.rename(db, old, name)
    return []


def merge(journal: Journal, person: int, into: int) -> list[Move]:
    db = journal.db
    if person == into:
        raise ValueError("pick two different people to merge")
    name, places = names.name_of(db, person), db.execute(_PLACES, (person,)).fetchall()
    pair = f"{name} and {names.name_of(db, into)}"
    _refuse_if_together(journal, pair, places, into)
    db.execute(
        "INSERT INTO merges VALUES (?, ?, ?, ?, NULL)", (person, name, into, json.dumps(places))
    )
    db.execute("UPDATE players SET person = ? WHERE person = ?", (into, person))
    db.execute("DELETE FROM people WHERE id = ?", (person,))
    standings.forget_sums(db)
    return _recount(journal)


def undo_merge(journal: Journal, person: int) -> list[Move]:
    """If somebody has since played under the old name, its games join theirs."""
    db = journal.db
    row = db.execute(
        "SELECT merges.name, merged_into, places FROM merges JOIN people ON id = merged_into"
        " WHERE person = ?",
        (person,),
    ).fetchone()
    if not row:
        raise ValueError("there is no such merge to undo")
    name, into, places = row[0], row[1], [tuple(place) for place in json.loads(row[2])]
    db.execute("DELETE FROM merges WHERE person = ?", (person,))
    if namesake := db.execute("SELECT id FROM people WHERE folded = ?", (folded(name),)).fetchone():
        if namesake == (into,):
            raise ValueError(f"rename {quoted(name)} first, so that the two can be told apart")
        _refuse_if_together(journal, f"the old {name} and the new one", places, namesake[0])
        db.execute("UPDATE merges SET merged_into = ? WHERE merged_into = ?", (*namesake, person))
        db.execute(
            "UPDATE OR REPLACE former_names SET person = ? WHERE person = ?", (*namesake, person)
        )
        (person,) = namesake
    else:
        last_evening = max(places, default=(0,))[0]
        db.execute(
            "INSERT INTO people VALUES (?, ?, ?, ?, NULL)",
            (person, name, folded(name), last_evening),
        )
    db.executemany(
        "UPDATE players SET person = ? WHERE evening = ? AND player = ? AND person = ?",
        ((person, *place, into) for place in places),
    )
    standings.forget_sums(db)
    return _recount(journal)


def erase(journal: Journal, who: names.Identity) -> list[Move]:
    """Also from a copy, in which somebody who is now another person may be merged into them."""
    db = journal.db
    for person, into in db.execute("SELECT person, merged_into FROM merges").fetchall():
        if into in (numbers := who.numbers_in(db)) and person not in numbers:
            with suppress(ValueError):
                undo_merge(journal, person)
    names.erase(db, who)
    return _recount(journal)


def void(journal: Journal, game: int) -> list[Move]:
    db = journal.db
    _mark(db, game, void=True)
    with suppress(UnplayableError):
        chapter = read_chapter(db, game)
        if (played := chapter.game) and played.fixture and played.ending:
            raise ValueError("a championship's game is corrected on the organiser's page")
        if game == journal.last_chapter() and chapter.closing.game:
            return [moves.Abandon()]
    return _recount(journal)


def undo_void(journal: Journal, game: int) -> list[Move]:
    db = journal.db
    _mark(db, game, void=False)
    last_move = "SELECT chapter, number, kind FROM moves ORDER BY chapter DESC, number DESC LIMIT 1"
    chapter, number, kind = db.execute(last_move).fetchone()
    if (chapter, kind) == (game, "Abandon"):  # nothing has happened since, so the game comes back
        db.execute("DELETE FROM moves WHERE chapter = ? AND number = ?", (game, number))
    elif not payers(db, game):
        with suppress(UnplayableError):
            if not ((played := read_chapter(db, game).game) and played.ending):
                raise ValueError("that game was never finished, and the table has moved on")
    return _recount(journal)


def was_lost_tonight(db: sqlite3.Connection, game: int) -> bool:
    tonight = "SELECT ? >= max(evening) FROM chapters"
    return bool(db.execute(tonight, (game,)).fetchone()[0] and payers(db, game))


def start_season(journal: Journal, name: str) -> list[Move]:
    if folded(name) == folded([*standings.seasons(journal.db).values()][-1]):
        raise ValueError(f"this season is already called {quoted(name)}")
    journal.db.execute("INSERT INTO seasons (name) VALUES (?)", (name,))
    return []


def undo_season(journal: Journal, season: int) -> list[Move]:
    """Its games go into the season before."""
    db = journal.db
    *earlier, latest = standings.seasons(db)
    if season != latest or not earlier:
        raise ValueError("only the latest season can be undone, and not the first")
    db.execute("UPDATE chapters SET season = ? WHERE season = ?", (earlier[-1], season))
    db.execute("DELETE FROM seasons WHERE id = ?", (season,))
    standings.forget_sums(db)
    return []


def choose(journal: Journal, changes: Mapping[str, Any]) -> list[Move]:
    """By field of `LandlordSettings`."""
    notes.keep(journal.db, NOTE, replace(LandlordSettings.read(journal.db), **changes))
    return []


def choose_rules(journal: Journal, house: House | None, usual: House) -> list[Move]:
    """`usual` is what the choice comes to at this table. It waits, unless it is being played."""
    chapter = journal.resume()
    if chapter and chapter.closing.house == usual:
        notes.drop(journal.db, WAITING_NOTE)
    else:
        notes.keep(journal.db, WAITING_NOTE, WaitingRules(usual))
    return choose(journal, {"house": house})


def end_match_for_waiting_rules(journal: Journal) -> list[Move]:
    if waiting := WaitingRules.read(journal.db):
        notes.keep(journal.db, WAITING_NOTE, replace(waiting, may_end_a_match=True))
    return []


def _mark(db: sqlite3.Connection, game: int, *, void: bool) -> None:
    row = db.execute("SELECT void FROM chapters WHERE id = ? AND is_game", (game,)).fetchone()
    if not row:
        raise ValueError("there is no such game")
    if row[0] == void:
        raise ValueError(f"that game is {'already' if void else 'not'} void")
    db.execute("UPDATE chapters SET void = ? WHERE id = ?", (void, game))
    standings.forget_sums(db, since=game)


def _recount(journal: Journal) -> list[Move]:
    chapter = journal.resume()
    return tally.recount(journal.db, chapter.evening, chapter.closing) if chapter else []


def _refuse_if_together(
    journal: Journal, pair: str, places: list[tuple[int, int]], other: int
) -> None:
    theirs = journal.db.execute(_PLACES, (other,)).fetchall()
    for evening in sorted({place[0] for place in places} & {place[0] for place in theirs}):
        ones, others = ({p for at, p in side if at == evening} for side in (places, theirs))
        for where, players in _company(journal, evening):
            if ones & players and others & players:
                raise ValueError(f"{pair} {where}, so they cannot be one person")


def _company(journal: Journal, evening: int) -> Iterator[tuple[str, set[int]]]:
    """Each set of players who were together that evening, with where."""
    db = journal.db
    if (latest := journal.resume()) and latest.evening == evening:
        yield "are both at the table now", set(latest.closing.present)
    games = "SELECT id FROM chapters WHERE id >= ?1 AND evening = ?1 AND is_game"
    numbers = standings.game_numbers(db, (game for (game,) in db.execute(games, (evening,))))
    for game, number in numbers.items():
        players = {p for (p,) in db.execute("SELECT player FROM results WHERE game = ?", (game,))}
        with suppress(UnplayableError):
            players.update(played.players if (played := read_chapter(db, game).game) else ())
        yield f"both played in game {number}", players
