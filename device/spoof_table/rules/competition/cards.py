"""Checks the results that an organiser enters, one game or a whole card at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.school import School
from spoof_table.rules.fixture import PLAY_OFF, Fixture, Result, latest
from spoof_table.rules.house import RuleError
from spoof_table.rules.round import Player


def with_game(night: Championship, label: str, game: int, order: Sequence[Player]) -> Championship:
    """Play-offs are numbered on from the last game, but are known by their players first."""
    school = night.school(label)
    play_offs = school.fixtures[len(school.games) :] if game > len(school.games) else ()
    theirs = (fixture for fixture in play_offs if {*order} == {*fixture.players})
    if not (fixture := next(theirs, None)):
        if not 1 <= game <= len(school.fixtures):
            span = f"games 1 to {len(school.fixtures)}" if school.fixtures else "no games left"
            raise RuleError(f"{school.label} has {span}, and no game {game}")
        fixture = school.fixtures[game - 1]
    return _with_order(night, school, fixture, order)


def with_card(
    night: Championship, label: str, card: Mapping[int, Mapping[Player, int]]
) -> Championship:
    """An empty game is passed over."""
    for game, places in sorted(card.items()):
        school = night.school(label)
        if places and game > school.terms.games:
            night = _with_play_offs(night, school, game, places)
        elif places:
            if wrong := sorted(set(range(1, len(places) + 1)) - set(places.values())):
                where, written = f"{school.label}, game {game}", _written(night, places)
                raise RuleError(f"{where}: nobody is in place {wrong[0]} ({written})")
            night = with_game(night, label, game, sorted(places, key=places.__getitem__))
    return night


def _with_play_offs(
    night: Championship, school: School, game: int, places: Mapping[Player, int]
) -> Championship:
    """One column may hold two, and a play-off for 5th place may be marked 5 and 6."""
    play_offs = school.fixtures[len(school.games) :]
    if not play_offs:
        why = "no tie needs a play-off" if school.scored else "a play-off comes after all of them"
        raise RuleError(f"{school.label} has games 1 to {len(school.games)}, and {why}")
    for player in places:
        if not any(player in play_off.players for play_off in play_offs):
            name = night.names[player]
            raise RuleError(f"{school.label}, game {game}: {name} is in no tie that matters")
    for play_off in play_offs:
        theirs = {player: at for player, at in places.items() if player in play_off.players}
        if len({*theirs.values()}) < len(theirs):
            written = _written(night, theirs)
            raise RuleError(f"{school.label}, play-off: two share a place ({written})")
        if theirs:
            night = _with_order(night, school, play_off, sorted(theirs, key=theirs.__getitem__))
    return night


def _with_order(
    night: Championship, school: School, fixture: Fixture, order: Sequence[Player]
) -> Championship:
    if school.orders.get(fixture, ()) == tuple(order):
        return night
    ruling = (school.result(fixture) or Result(fixture, ())).ruled(tuple(order))
    if order:
        _check(night, school, fixture, order)
        # A latecomer who missed the game is no part of it, so it stands if they are taken out.
        there = tuple(p for p in fixture.players if p in order or p not in school.late)
        ruling = replace(
            ruling, fixture=replace(fixture, players=there) if fixture.number else fixture
        )
    results = latest((*night.results, ruling))
    return replace(night, results=tuple(results.values()), kept_place=_kept(night, school, ruling))


def _check(night: Championship, school: School, fixture: Fixture, order: Sequence[Player]) -> None:
    where = f"{school.label}, " + (f"game {fixture.number}" if fixture.number else "play-off")
    for player in order:
        if player not in fixture.players or order.count(player) > 1:
            fault = "is placed twice" if player in fixture.players else "is not in it"
            raise RuleError(f"{where}: {night.names[player]} {fault}")
    earlier = (order for game, order in school.played.items() if game.number < fixture.number)
    yet_to_come = school.late.keys() - {player for order in earlier for player in order}
    for player in school.line_up(fixture):
        if player not in order and (fixture.number == PLAY_OFF or player not in yet_to_come):
            raise RuleError(f"{where}: {night.names[player]} has no place")
    if len(order) < 2:
        raise RuleError(f"{where}: a game takes two players or more")


def _kept(night: Championship, school: School, last: Result) -> dict[Player, tuple[Player, ...]]:
    """Somebody may play every game on paper, and go home before the card is handed in."""
    finished = replace(school, results=(*school.results, last))
    kept = dict(night.kept_place)
    if finished.scored and not school.scored:
        saw_it_out = finished.orders.get(finished.games[-1], ())[:-1]
        kept |= dict.fromkeys(school.withdrawn.intersection(saw_it_out), school.players)
    return kept


def _written(night: Championship, places: Mapping[Player, int]) -> str:
    return ", ".join(f"{night.names[player]} {at}" for player, at in places.items())
