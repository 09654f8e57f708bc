"""Which school plays at which table, what that table is told, and what it may report."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from spoof_table.rules.competition.actions import record
from spoof_table.rules.competition.championship import BY_HAND, ActionKind, Championship
from spoof_table.rules.competition.school import School
from spoof_table.rules.fixture import Fixture, Result, latest
from spoof_table.rules.house import House, RuleError
from spoof_table.rules.round import Player


@dataclass(frozen=True)
class Handout:
    """All that a table needs to play a school to its end, with no further word."""

    school: School
    names: Mapping[Player, str]
    house: House
    seconds: Mapping[Player, str] = field(default_factory=dict)


def take_in(
    night: Championship,
    cards: Mapping[int, Iterable[Result]],
    tables: Mapping[int, int],
    under_way: Mapping[int, Fixture | None] | None = None,
) -> Championship:
    """What every table has played and is playing, and then a school for each that is free."""
    heard = {
        table: game for table, game in {**night.under_way, **(under_way or {})}.items() if game
    }
    if heard != night.under_way:
        night = replace(night, under_way=heard)
    begun_at = {
        result.fixture.school: table
        for table, card in cards.items()
        for result in card
        if result.fixture.night == night.night
    }
    while True:
        night = report(night, cards)
        # After a backup is restored, tables hold results of schools that it had yet to place.
        unplaced = (school.label for school in _due(night) if school.label not in night.placed)
        if not (found := {label: begun_at[label] for label in unplaced if label in begun_at}):
            return fill_tables(night, tables)
        night = replace(night, placed={**night.placed, **found})


def fill_tables(night: Championship, tables: Mapping[int, int]) -> Championship:
    """Gives each free table the next school that fits it. `tables` has the seats of each."""
    placed, due = dict(night.placed), _due(night)
    for school in due:  # a latecomer can make a school too big for its table
        if tables.get(placed.get(school.label, BY_HAND), school.seats) < school.seats:
            del placed[school.label]
    busy = {placed.get(school.label) for school in due}
    for school in due:
        free = (t for t in sorted(tables) if t not in busy and tables[t] >= school.seats)
        if school.label not in placed and (table := next(free, None)):
            placed[school.label] = table
            busy.add(table)
    if (placed, tables) == (night.placed, night.tables):
        return night
    return replace(night, placed=placed, tables=dict(tables))


def move_school(night: Championship, label: str, table: int) -> Championship:
    """To a table, where it waits its turn, or to `BY_HAND`. Its results so far go with it."""
    school = night.school(label)
    if table != BY_HAND and night.tables.get(table, 0) < school.seats:
        raise RuleError(f"no table {table} with {school.seats} seats is in touch")
    others = {other: at for other, at in night.placed.items() if other != school.label}
    return record(
        night, ActionKind.MOVE, school=school.label, placed={**others, school.label: table}
    )


def handouts(night: Championship) -> dict[int, Handout]:
    """By table. A game under way is finished, and then the first school to be put there plays."""
    due, handed = {school.label: school for school in _due(night)}, dict[int, Handout]()
    in_play = [(game.school, table) for table, game in night.games_in_play.items()]
    for label, table in (*in_play, *night.placed.items()):
        if (school := due.get(label)) and table != BY_HAND and table not in handed:
            names = {player: night.names[player] for player in school.players}
            final = school.players == night.finalists
            seconds = {p: name for p, name in night.seconds.items() if p in names and final}
            handed[table] = Handout(school, names, night.house, seconds)
    return handed


def report(night: Championship, cards: Mapping[int, Iterable[Result]]) -> Championship:
    """By table, each for the schools that were put there. Hearing one again changes nothing."""
    stored = latest(night.results)

    def is_ruled(game: Fixture) -> bool:
        school = night.schools.get(game.school)
        left_behind = school and not school.next_game and school not in night.stages[-1]
        if school and left_behind and all(game.number != each.number for each in school.fixtures):
            return True  # withdrawals ended it without this game, and the next stage is drawn
        known = school.result(game) if school else stored.get(game)
        return known is not None and known.stands

    own = [
        result
        for table, card in cards.items()
        for result in card
        if result.fixture.night == night.night
        and night.placed.get(result.fixture.school) == table
        and not (result.stands or is_ruled(result.fixture))
    ]
    merged = latest((*night.results, *own))
    if {*merged.values()} == {*night.results}:
        return night
    return replace(night.pinned(), results=(*merged.values(),)).pinned()


def _due(night: Championship) -> list[School]:
    """A school that must wait finishes its game first, and nobody is called away from one."""
    if not night.begun or night.put_away:
        return []
    in_play = {game.school for game in night.games_in_play.values()}
    occupied = {player for label in in_play for player in night.schools[label].playing}
    waiting = {*night.bracket.awaiting, *(s.label for s in night.semi_finals if night.at_auction)}
    return [
        school
        for school in night.to_play
        if school.label in in_play or not (school.label in waiting or school.undecided & occupied)
    ]
