"""A chapter of the journal: an opening position and the moves from it, to and from JSON."""

import sqlite3
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import msgspec

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import House
from spoof_table.rules.match import Match
from spoof_table.rules.moves import Move, Person
from spoof_table.rules.play import play
from spoof_table.rules.round import Player
from spoof_table.store.schema import DamagedError
from spoof_table.values.records import Record

# The name that each move is stored under. One that has been released never changes.
KINDS: dict[str, type[Move]] = {
    "Sit": moves.Sit,
    "Name": moves.Name,
    "Leave": moves.Leave,
    "Swap": moves.Swap,
    "Agree": moves.Agree,
    "Start": moves.Start,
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


@dataclass(frozen=True)
class Step:
    before: Evening
    move: Move
    after: Evening

    @property
    def opens_a_chapter(self) -> bool:
        return isinstance(self.move, moves.NewTable | moves.Start)


@dataclass(frozen=True)
class Chapter:
    id: int
    evening: int
    opening: Evening
    records: tuple[Record, ...]

    @property
    def closing(self) -> Evening:
        return self.records[-1].evening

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
    """Raises `LookupError` if there is no such chapter."""
    row = db.execute("SELECT evening, opening FROM chapters WHERE id = ?", (chapter,)).fetchone()
    if not row:
        raise LookupError(f"there is no game {chapter}")
    names = dict(
        db.execute(
            "SELECT player, name FROM players JOIN people ON id = person WHERE evening = ?", row[:1]
        )
    )
    stored = db.execute(
        "SELECT kind, fields FROM moves WHERE chapter = ? ORDER BY number", (chapter,)
    )
    try:
        opening = evening = _evening(msgspec.json.decode(row[1], type=_Opening), names)
        records = []
        for kind, fields in stored:
            move = _renamed(msgspec.json.decode(fields, type=KINDS[kind]), names)
            evening, events = play(evening, move)
            records.append(Record(move, tuple(events), evening))
    except (ValueError, LookupError, TypeError, msgspec.DecodeError) as error:
        raise DamagedError(f"game {chapter} cannot be replayed: {error}") from error
    if not records:
        raise DamagedError(f"game {chapter} has no moves")
    return Chapter(chapter, row[0], opening, tuple(records))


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
