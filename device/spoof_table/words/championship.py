"""A championship, as the table and its page word it."""

from collections import Counter
from collections.abc import Iterable, Mapping

from spoof_table.rules.competition.championship import BY_HAND, Championship, Trophy
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.competition.school import School, Stage
from spoof_table.rules.fixture import PLAY_OFF, Fixture
from spoof_table.rules.round import Player
from spoof_table.words.screen import listed

TROPHIES = {Trophy.CHAMPION: "Champion", Trophy.WOODEN_SPOON: "Wooden spoon"}
SEATS_HINT = "Find your name. Press OK when everyone is sitting down"
NOT_NOW = "this table is in a championship, and the organiser says who sits where"
MOVE_ON = "Press OK to move on"


def take_seats(school: School) -> str:
    return f"{school.label}: take your seats"


def up_next(school: School) -> str:
    return f"{school.label} is next at this table. {MOVE_ON}"


def upset(before: Championship, after: Championship) -> str:
    """A warning, if a change has taken away games that were played."""
    kept = {label: school.players for label, school in after.schools.items()}
    undone = [
        s.label for s in before.schools.values() if s.orders and kept.get(s.label) != s.players
    ]
    if not undone:
        return ""
    return (
        f"{listed(undone)} must now be played again. To undo that, put the result back as it was."
    )


def game(fixture: Fixture, school: School | None) -> str:
    if fixture.number == PLAY_OFF:
        return "the play-off"
    if not school:
        return f"game {fixture.number}"
    terms = school.terms
    return f"game {fixture.number}{', best' * terms.best_of} of {terms.games}"


def billing(fixture: Fixture, school: School | None) -> str:
    return f"{fixture.school}, {game(fixture, school)}"


def points(count: int) -> str:
    return f"{count} pt{'s' * (count != 1)}"


def second_to(finalist: str) -> str:
    return f"second to {finalist}"


def what_next(school: School | None, names: Mapping[Player, str]) -> str:
    if not school:
        return MOVE_ON
    if not (fixture := school.next_game):
        return f"{outcome(school, names)}. {MOVE_ON}"
    tied = f"{_named(school.line_up(fixture), names)} are tied. " * (fixture.number == PLAY_OFF)
    return f"{tied}Press OK for {game(fixture, school)}"


def outcome(school: School, names: Mapping[Player, str]) -> str:
    def they(players: tuple[Player, ...], one: str, many: str) -> list[str]:
        return [f"{_named(players, names)} {many if players[1:] else one}"] if players else []

    match school.terms.stage:
        case Stage.FINAL:
            said = they(school.top, "is the champion", "")
        case Stage.LOSERS_FINAL:
            said = they(school.bottom, "takes the wooden spoon", "")
        case _:
            said = they(school.top, "goes through", "go through")
            said += they(school.bottom, "joins the losers", "join the losers")
    return "; ".join(said) or "Nobody is left"


def the_draw(night: Championship) -> str:
    heats = night.stages[0]
    sizes = Counter(len(heat.players) for heat in heats)
    shape = listed(f"{many} school{'s' * (many > 1)} of {size}" for size, many in sizes.items())
    said = f"{len(night.names)} players, in {shape}. Seed {night.seed}."
    if night.competition is Competition.TASMANIAN:
        return f"{said} Winners go through, and the rest play a repechage."
    nearest = " That is the nearest fair draw to 18 or 36." * (len(night.names) not in (18, 36))
    through = heats[0].terms.top
    return f"{said}{nearest} The top {through} and the bottom {through} of each go on."


def where(night: Championship, school: School) -> str:
    """Where a school is playing, or what it is waiting for."""
    table, size = night.placed.get(school.label), len(school.players)
    if not school.next_game:
        return "finished"
    if night.at_auction:
        return "after the Calcutta"
    if table == BY_HAND:
        return "by hand"
    if table:
        return f"table {table}" + ", out of touch" * (table not in night.tables)
    too_big = night.tables and max(night.tables.values()) < size
    return f"by hand: no table has {size} seats" if too_big else "waiting for a table"


def next_for(night: Championship, player: Player) -> str:
    school = night.last_school[player]
    if player in night.withdrawn:
        return "withdrawn"
    if school.next_game:
        return f"{school.label}, {where(night, school)}, seat {school.seat_of[player]}"
    if titles := [TROPHIES[title] for title, winner in night.trophies.items() if winner == player]:
        return titles[0]
    last = school.terms.stage in (Stage.FINAL, Stage.LOSERS_FINAL)
    passed_by = night.competition is Competition.KENILWORTH and school not in night.stages[-1]
    if night.to_play and not (last or passed_by) and _may_go_on(night, school, player):
        return "wait for the next draw"
    return f"finished in {school.label}"


def _may_go_on(night: Championship, school: School, player: Player) -> bool:
    if player in (*school.top, *school.bottom):
        return True
    if night.competition is Competition.KENILWORTH:
        return False
    if school.terms.stage is Stage.HEAT:
        return True
    runner_up = player in school.ranking[1:2] and school.terms.stage is not Stage.SEMI_FINAL
    return runner_up and school in night.stages[-1]


def _named(players: Iterable[Player], names: Mapping[Player, str]) -> str:
    return listed(names[player] for player in players)
