"""Checks the results that an organiser enters, one game or a whole card at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.draw import BY_RESULTS
from spoof_table.rules.competition.school import School
from spoof_table.rules.fixture import PLAY_OFF, Fixture, Result, latest
from spoof_table.rules.house import RuleError
from spoof_table.rules.round import Player


def with_game(night: Championship, label: str, game: int, order: Sequence[Player]) -> Championship:
    """Play-offs are numbered on from the last game, but are known by their players first."""
    night = _as_the_card_shows(night, night.school(label), game, order)
    school = night.school(label)
    play_offs = school.play_offs if game > len(school.schedule) else ()
    theirs = (fixture for fixture in play_offs if order and {*order} <= {*fixture.players})
    if not (fixture := next(theirs, None)):
        if not 1 <= game <= len(columns := (*school.schedule, *school.play_offs)):
            raise RuleError(f"{school.label} has games 1 to {len(columns)}, and no game {game}")
        fixture = columns[game - 1]
    return _with_order(night, school, fixture, order)


def _as_the_card_shows(
    night: Championship, school: School, game: int, order: Sequence[Player]
) -> Championship:
    """A card says at which stage a withdrawn player really left, whenever the desk was told."""
    stage = next(number for number, schools in enumerate(night.stages) if school in schools)
    was = school.orders.get(school.schedule[-1], ()) if game == len(school.schedule) else ()
    left = {
        player: max(stage, when) if player in order else stage
        for player, when in night.withdrawn.items()
        if order and player in (*order, *was)
    }
    kept = {**night.kept_place, **dict.fromkeys(left, BY_RESULTS)}
    return replace(night, withdrawn={**night.withdrawn, **left}, kept_place=kept) if left else night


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
    if not (play_offs := school.play_offs):
        why = "no tie needs a play-off" if school.scored else "a play-off comes after all of them"
        raise RuleError(f"{school.label} has games 1 to {len(school.schedule)}, and {why}")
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
    was = school.result(fixture) or Result(fixture, ())
    rulings = [was.ruled(())] if was.order else []
    if order:
        _check(night, school, fixture, order)
        # A latecomer who missed a game is no part of it, so it stands if they are taken out.
        absent = (school.late.keys() if fixture.number else {*fixture.players}) - {*order}
        played = replace(fixture, players=tuple(p for p in fixture.players if p not in absent))
        ruling = replace((school.result(played) or was).ruled(tuple(order)), fixture=played)
        rulings = [ruling] if fixture.number or played == fixture else [*rulings, ruling]
    return replace(night, results=tuple(latest((*night.results, *rulings)).values()))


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
            raise RuleError(
                f"{where}: {night.names[player]} has no place; if they went home, withdraw them"
            )
    if len(order) < 2:
        raise RuleError(f"{where}: a game takes two players or more")


def _written(night: Championship, places: Mapping[Player, int]) -> str:
    return ", ".join(f"{night.names[player]} {at}" for player, at in places.items())
