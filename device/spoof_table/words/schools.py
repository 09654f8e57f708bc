"""A championship, as the table and its page word it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from spoof_table.rules.competition.championship import BY_HAND, ActionKind, Championship, Trophy
from spoof_table.rules.competition.school import School, Stage
from spoof_table.rules.competition.tables import handouts
from spoof_table.rules.fixture import PLAY_OFF, Fixture
from spoof_table.rules.round import Player
from spoof_table.text.spelling import folded
from spoof_table.words.screen import listed

TROPHIES = {Trophy.CHAMPION: "Champion", Trophy.WOODEN_SPOON: "Wooden spoon"}
SEATS_HINT = "Find your name. {go} when everyone is sitting down"
SCAN_HINT = "Scan the code and tap your name. Start when everyone is sitting down"
MOVE_ON = "Move on"
SITTING_OUT = "You are not in this game"
NOT_NOW = "this table is in a championship, and the organiser says who sits where"
GO_ON = ". {go}"
WITHDREW = "withdrew"
_MONTHS = "January February March April May June July August September October November December"


def take_seats(school: School) -> str:
    return f"{school.label}: take your seats"


def up_next(school: School) -> str:
    return f"{school.label} is next at this table"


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
    """Between a school's games, or after its last."""
    if not (school and (fixture := school.next_game)):
        return outcome(school, names) if school else "That game is over"
    tied = f"{_named(school.line_up(fixture), names)} are tied. " * (fixture.number == PLAY_OFF)
    return f"{tied}Next is {game(fixture, school)}"


def go_on(school: School | None) -> str:
    """A phone's button."""
    return f"Start {game(school.next_game, school)}" if school and school.next_game else MOVE_ON


def trophy_won(school: School) -> tuple[Player, str] | None:
    """Who has what the school was playing for, and the rest of a sentence about them."""
    if school.terms.stage is Stage.FINAL and school.top:
        return school.top[0], "is the champion"
    if school.terms.stage is Stage.LOSERS_FINAL and school.bottom:
        return school.bottom[0], "takes the wooden spoon"
    return None


def ties(school: School, names: Mapping[Player, str]) -> list[str]:
    """A sentence for each play-off that is still to be played."""
    due = (game for game in school.fixtures[len(school.games) :] if game not in school.orders)
    return [f"{_named(school.line_up(game), names)} are tied, and must play off." for game in due]


def outcome(school: School, names: Mapping[Player, str]) -> str:
    def they(players: tuple[Player, ...], one: str, many: str) -> list[str]:
        return [f"{_named(players, names)} {many if players[1:] else one}"] if players else []

    if won := trophy_won(school):
        return f"{names[won[0]]} {won[1]}"
    said = they(school.top, "goes through", "go through")
    said += they(school.bottom, "joins the losers", "join the losers")
    return "; ".join(said) or "Nobody is left"


def the_draw(night: Championship) -> str:
    heats = night.stages[0]
    sizes = Counter(len(heat.players) for heat in heats)
    shape = listed(f"{many} school{'s' * (many > 1)} of {size}" for size, many in sizes.items())
    said = f"{len(night.names)} players, in {shape}. Seed {night.seed}."
    made_for = night.format.made_for
    if made_for and not {len(night.names), len(night.names) - len(night.late)} & {*made_for}:
        said += f" That is the nearest fair draw to {' or '.join(map(str, made_for))}."
    return f"{said} {night.format.after_the_heats.format(top=heats[0].terms.top)}"


def date(night: Championship) -> str:
    if not night.date:
        return ""
    year, month, day = map(int, night.date.split("-"))
    return f"{day} {_MONTHS.split()[month - 1]} {year}"


def title(night: Championship) -> str:
    return ", ".join(filter(None, (f"{night.competition.title()} rules", date(night))))


def how_it_stands(night: Championship) -> str:
    if champion := night.trophies.get(Trophy.CHAMPION):
        return f"won by {night.names[champion]}"
    if not night.begun:
        return "never begun" if night.put_away else "drawn, and not yet begun"
    return "ended with no champion" if night.put_away or not night.to_play else "under way"


def scale(school: School) -> str:
    terms = school.terms
    if terms.best_of:
        return f"The first out wins the game. Stop when one player has won {terms.games // 2 + 1}."
    points = listed([*map(str, terms.points[: len(school.playing) - 1]), "0"])
    return f"Points, from the first out to the loser: {points}."


def who_goes_on(school: School) -> str:
    top, bottom = school.terms.top, school.terms.bottom
    match school.terms.stage:
        case Stage.FINAL:
            return "The highest total is the champion."
        case Stage.LOSERS_FINAL:
            return "The lowest total takes the wooden spoon."
    up = f"The top {top} go through. " if top > 1 else "The highest total goes through. " * top
    down = f"The bottom {bottom} join" if bottom > 1 else "The lowest total joins"
    return (up + f"{down} the losers." * bool(bottom)).strip()


def where(night: Championship, school: School) -> str:
    """Where a school is playing, or what it is waiting for."""
    table, cause = night.placed.get(school.label), night.bracket.awaiting.get(school.label, "")
    if not school.next_game:
        return f"finished{unless(cause)}"
    if night.put_away:
        return "not finished"
    if not night.begun:
        return "waiting to begin"
    in_play = (game.school for game in night.games_in_play.values())
    if school.label not in in_play and (
        cause or (night.at_auction and school in night.semi_finals)
    ):
        return f"waiting for {cause}" if cause else "after the Calcutta"
    if table == BY_HAND:
        return "by hand"
    if table and table not in night.tables:
        return f"table {table}, out of touch"
    if table:
        there = handouts(night).get(table)
        return f"table {table}" if there and there.school is school else f"next at table {table}"
    too_big = night.tables and max(night.tables.values()) < school.seats
    return f"by hand: no table has {school.seats} seats" if too_big else "waiting for a table"


def progress(night: Championship, school: School) -> str:
    """Where it is, and which game it has come to."""
    said = where(night, school)
    at_a_table = night.placed.get(school.label, BY_HAND) != BY_HAND
    if school.next_game and not night.put_away and (school.played or at_a_table):
        said += f": {game(school.next_game, school)}"
    return said[0].upper() + said[1:]


def next_for_each(night: Championship) -> dict[Player, str]:
    """In the order of their names."""
    due = [] if night.put_away else night.to_play
    said: dict[Player, str] = {}
    for school in reversed(due):
        place = f"{school.label}, {where(night, school)}"
        for player in school.undecided:
            seat = f", seat {school.seat_of[player]}" if school.label in night.placed else ""
            said[player] = place + seat
    for trophy, player in night.trophies.items():
        said.setdefault(player, TROPHIES[trophy])
    for player, school in night.last_school.items():
        if player in night.withdrawn:
            said.setdefault(player, "withdrawn")
        elif due and player not in said and night.may_play_again(player):
            said[player] = "wait for the next draw"
        said.setdefault(player, f"finished in {school.label}")
    return {player: said[player] for player in sorted(said, key=lambda p: folded(night.names[p]))}


def trophy_in_doubt(night: Championship, trophy: Trophy) -> str:
    """The school that a correction has reopened, and that could still change who has it."""
    return night.bracket.awaiting.get(night.last_school[night.trophies[trophy]].label, "")


def unless(cause: str) -> str:
    return f", unless {cause} now ends differently" if cause else ""


def came(night: Championship, player: Player) -> str:
    missed_it = player in night.last_school[player].withdrawn and player not in night.withdrawn
    return "missed every game" if missed_it else "came late" * (player in night.late)


def absence(night: Championship, player: Player) -> str:
    return WITHDREW if player in night.withdrawn else came(night, player)


def note_on(night: Championship, player: Player) -> str:
    standing = (action for action in night.actions if not action.undone)
    stood_in = (action for action in standing if action.kind is ActionKind.SUBSTITUTE)
    earlier = [action.before.names[player] for action in stood_in if player in action.before.names]
    notes = [
        came(night, player),
        f"in place of {earlier[0]}" if earlier else "",
        WITHDREW * (player in night.withdrawn),
    ]
    return "; ".join(filter(None, notes))


def the_pot(night: Championship) -> Iterator[str]:
    """Who has the Calcutta's chips."""
    returned, names = night.returned_bids, night.names
    if returned and returned == night.bids and night.pot:
        champion = Trophy.CHAMPION in night.trophies
        why = "Nobody owns the champion" if champion else "There is no champion"
        yield f"{why}, so all bids are returned."
        return
    if night.pot_goes_to:
        yield f"{night.pot_goes_to} takes the pot of {night.pot} chips."
    elif night.pot:
        yield f"The Calcutta's pot is {night.pot} chips."
    for lot, bid in returned.items():
        yield f"{bid.owner}'s bid of {bid.chips} for {names[lot]} is returned."


def _named(players: Iterable[Player], names: Mapping[Player, str]) -> str:
    return listed(names[player] for player in players)
