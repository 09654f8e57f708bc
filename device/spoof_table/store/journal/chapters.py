"""A chapter of the journal: an opening position and the moves from it, to and from JSON."""

import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.game import Game
from spoof_table.rules.house import House
from spoof_table.rules.match import Match
from spoof_table.rules.moves import Move, Person
from spoof_table.rules.play import play
from spoof_table.rules.round import Player
from spoof_table.store.journal.schema import DamagedError, is_sound
from spoof_table.values.records import Record

# The name that each move is stored under. One that has been released never changes.
KINDS: dict[str, type[Move]] = {
    "Sit": moves.Sit,
    "Name": moves.Name,
    "Leave": moves.Leave,
    "Swap": moves.Swap,
    "Agree": moves.Agree,
    "Start": moves.Start,
    "Seal": moves.Seal,
    "Replay": moves.Replay,
    "Call": moves.Call,
    "TakeBack": moves.TakeBack,
    "Open": moves.Open,
    "Fix": moves.Fix,
    "FixCall": moves.FixCall,
    "Reopen": moves.Reopen,
    "BowOut": moves.BowOut,
    "Abandon": moves.Abandon,
    "Chalk": moves.Chalk,
    "NewTable": moves.NewTable,
}
_STORED_AS = {kind: name for name, kind in KINDS.items()}


class UnplayableError(DamagedError):
    """What is left of a chapter is sound, but it is not enough to play again."""


@dataclass(frozen=True)
class Step:
    """A move, with the evening on either side of it."""

    before: Evening
    move: Move
    after: Evening
    made_at: float = field(default_factory=lambda: time.time(), compare=False)

    @property
    def opens_a_chapter(self) -> bool:
        return isinstance(self.move, moves.NewTable | moves.Start)


@dataclass(frozen=True)
class Chapter:
    """A game, or the start of a new table, and all that happened until the next."""

    id: int
    evening: int
    opening: Evening
    records: tuple[Record, ...]

    @property
    def closing(self) -> Evening:
        return self.records[-1].evening

    @property
    def game(self) -> Game | None:
        """As it last stood, even if it was then wiped from the table."""
        return next((r.evening.game for r in reversed(self.records) if r.evening.game), None)

    @property
    def steps(self) -> list[Step]:
        befores = [self.opening, *(record.evening for record in self.records)]
        return [
            Step(b, r.move, r.evening)
            for b, r in zip(befores, self.records, strict=False)
            if r.move
        ]


@dataclass(frozen=True)
class _Opening:
    """An evening with no game on the table, and no names."""

    house: House
    seat_of: Mapping[Player, int]
    present: frozenset[Player]
    house_players: Mapping[Player, str]
    losses: Mapping[Player, int]
    dry_leg: frozenset[Player]
    match: int
    away: tuple[Player, ...] = ()
    stepped_away: frozenset[Player] = frozenset()


def written_opening(step: Step) -> str:
    """From the evening after the chapter's first move, which can be played on it again."""
    evening, match = step.after, step.after.match_before
    house_players = {p: who.name for p, who in evening.people.items() if who.house_player}
    opening = _Opening(
        evening.house,
        evening.seat_of,
        evening.present,
        house_players,
        dict(match.losses),
        match.dry_leg,
        match.number,
        evening.away,
        match.stepped_away,
    )
    return _json(opening)


def written_move(move: Move) -> tuple[str, str]:
    return _STORED_AS[type(move)], _json(_renamed(move, {}))


def read_chapter(db: sqlite3.Connection, chapter: int) -> Chapter:
    """Raises `LookupError` if there is no such chapter, and `DamagedError` if it is not whole."""
    evening_id, opening = read_opening(db, chapter)
    evening, records = opening, []
    for move in read_moves(db, chapter, evening_id):
        try:
            if not move:
                raise ValueError("a move is missing")
            evening, events = play(evening, move)
        except (ValueError, LookupError) as error:
            raise UnplayableError(f"game {chapter} cannot be replayed: {error}") from error
        records.append(Record(move, tuple(events), evening))
    if not records:
        raise UnplayableError(f"game {chapter} cannot be replayed: its moves were lost")
    return Chapter(chapter, evening_id, opening, tuple(records))


def read_opening(db: sqlite3.Connection, chapter: int) -> tuple[int, Evening]:
    """The id of the chapter's evening, and how that evening stood."""
    rows = _sound_rows(db, "evening, opening", "chapters", "WHERE id = ?", chapter)
    if not rows:
        raise LookupError(f"there is no game {chapter}")
    evening_id, written = rows[0]
    try:
        opening = msgspec.json.decode(written, type=_Opening)
    except msgspec.DecodeError as error:
        raise UnplayableError(f"game {chapter} cannot be replayed: its start was lost") from error
    return evening_id, _evening(opening, names_in(db, evening_id))


def read_moves(db: sqlite3.Connection, chapter: int, evening: int) -> Iterator[Move | None]:
    """In order, with `None` where any are missing or make no sense."""
    names, expected = names_in(db, evening), 1
    for number, kind, fields in _sound_rows(
        db, "number, kind, fields", "moves", "WHERE chapter = ? ORDER BY number", chapter
    ):
        if number != expected:
            yield None
        expected = number + 1
        try:
            yield _renamed(msgspec.json.decode(fields, type=KINDS[kind]), names)
        except (KeyError, msgspec.DecodeError):
            yield None


def steps_from(evening: Evening, played: Iterable[Move]) -> list[Step]:
    """Raises `RuleError` at a move that is not allowed."""
    steps = []
    for move in played:
        steps.append(Step(evening, move, play(evening, move)[0]))
        evening = steps[-1].after
    return steps


def names_in(db: sqlite3.Connection, evening: int) -> dict[Player, str]:
    """Of each player in that evening who has one."""
    people = _sound_rows(db, "player, person", "players", "WHERE evening = ?", evening)
    return {
        player: name
        for player, person in people
        for (name,) in _sound_rows(db, "name", "people", "WHERE id = ?", person)
    }


def payers(db: sqlite3.Connection, chapter: int) -> list[Player]:
    """As the league has them, which stands even if the game's moves are lost."""
    rows = db.execute("SELECT player FROM results WHERE game = ? AND lost", (chapter,))
    return [player for (player,) in rows]


def _sound_rows(
    db: sqlite3.Connection, columns: str, table: str, which: str, key: int
) -> list[tuple[Any, ...]]:
    rows = db.execute(
        f"SELECT {is_sound(table)}, {columns} FROM {table} {which}", (key,)
    ).fetchall()
    if not all(row[0] for row in rows):
        raise DamagedError(f"one of the journal's {table} is damaged")
    return [row[1:] for row in rows]


def _evening(opening: _Opening, names: Mapping[Player, str]) -> Evening:
    house = opening.house_players
    people = {p: Person(house.get(p, names.get(p, "")), p in house) for p in opening.seat_of}
    losses = Counter(opening.losses)
    match = Match(opening.house, losses, opening.dry_leg, opening.match, opening.stepped_away)
    return Evening(
        opening.house, people, opening.seat_of, opening.present, match, away=opening.away
    )


def _renamed(move: Move, names: Mapping[Player, str]) -> Move:
    match move:
        case moves.Sit(player, _, person) if not person.house_player:
            return replace(move, person=Person(names.get(player, "")))
        case moves.Name(player):
            return replace(move, name=names.get(player, ""))
    return move


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
