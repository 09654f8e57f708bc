"""All that an organiser can do. Each gives the changed championship, or raises `RuleError`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from spoof_table.rules.competition.championship import Bid, Championship
from spoof_table.rules.competition.formats import FIELDS, KENILWORTH_GAMES, Competition
from spoof_table.rules.fixture import Result, latest
from spoof_table.rules.house import Forfeit, Format, House, RuleError
from spoof_table.rules.round import Player
from spoof_table.text.spelling import folded, quoted, tidy_name

MOST_GAMES = 15
MOST_CHIPS = 10_000


def make_the_draw(
    night: str,
    competition: Competition,
    names: Sequence[str],
    seed: int,
    house: House,
    games: int = KENILWORTH_GAMES,
) -> Championship:
    field = FIELDS[competition]
    if len(names) not in field:
        span = f"{field[0]} to {field[-1]}"
        raise RuleError(f"{competition.title()} rules take {span} players, not {len(names)}")
    if not 1 <= games <= MOST_GAMES:
        raise RuleError(f"a school plays 1 to {MOST_GAMES} games, not {games}")
    strict = replace(house, dry_leg=False, gentlemans_exit=False, bonus_forfeit=False)
    house = replace(strict, format=Format.CASUAL, forfeit=Forfeit.POINT)
    return Championship(night, competition, dict(enumerate(names, 1)), seed, games, house)


def begin(night: Championship) -> Championship:
    return replace(night, begun=True)


def put_away(night: Championship) -> Championship:
    """The tables go back to ordinary play."""
    return replace(night, put_away=True)


def enter_result(
    night: Championship, label: str, game: int, order: Sequence[Player]
) -> Championship:
    """Or correct one. Play-offs are numbered on from the last game. No players takes it back."""
    school = night.school(label)
    if not 1 <= game <= len(school.fixtures):
        raise RuleError(f"{school.label} has games 1 to {len(school.fixtures)}, and no game {game}")
    fixture, where = school.fixtures[game - 1], f"{school.label}, game {game}"
    if school.orders.get(fixture, ()) == tuple(order):
        return night
    for player in order:
        if player not in fixture.players or order.count(player) > 1:
            fault = "is placed twice" if player in fixture.players else "is not in it"
            raise RuleError(f"{where}: {night.names[player]} {fault}")
    if order and (missing := [p for p in school.line_up(fixture) if p not in order]):
        raise RuleError(f"{where}: {night.names[missing[0]]} has no place")
    ruling = latest(school.results).get(fixture, Result(fixture, ())).ruled(tuple(order))
    return replace(night, results=(*latest((*night.results, ruling)).values(),), begun=True)


def enter_card(
    night: Championship, label: str, card: Mapping[int, Mapping[Player, int]]
) -> Championship:
    """`card` has each player's place, by game. One mistake refuses all of it."""
    for game, places in sorted(card.items()):
        if wrong := sorted(set(range(1, len(places) + 1)) - set(places.values())):
            written = ", ".join(f"{night.names[player]} {at}" for player, at in places.items())
            raise RuleError(f"{label}, game {game}: nobody is in place {wrong[0]} ({written})")
        if places:
            night = enter_result(night, label, game, sorted(places, key=places.__getitem__))
    return night


def withdraw(night: Championship, player: Player) -> Championship:
    """They play no more games and go no further. What has been drawn stays drawn."""
    name, school = night.names[player], night.last_school[player]
    if player in night.withdrawn or not night.to_play:
        raise RuleError(f"{name} has no more games to withdraw from")
    if school.playing == (player,):
        raise RuleError(f"{name} is the last one left in {school.label}; find a substitute")
    return replace(night, withdrawn={**night.withdrawn, player: len(night.stages) - 1})


def substitute(night: Championship, player: Player, name: str) -> Championship:
    """They take over the place and its points, even one withdrawn from during this stage."""
    name, stage = tidy_name(name), len(night.stages) - 1
    if any(folded(known) == folded(name) for p, known in night.names.items() if p != player):
        raise RuleError(f"{quoted(name)} has already entered")
    if night.withdrawn.get(player, stage) < stage:
        raise RuleError(f"{night.names[player]} withdrew before this stage was drawn")
    withdrawn = {other: when for other, when in night.withdrawn.items() if other != player}
    return replace(night, names={**night.names, player: name}, withdrawn=withdrawn)


def bid(night: Championship, lot: Player, owner: str, chips: int) -> Championship:
    """A bid of nothing clears the lot, to mend a slip."""
    if not night.at_auction:
        raise RuleError("the Calcutta is held between the draw of the semi-finals and their start")
    if lot not in night.lots:
        raise RuleError(f"{night.names[lot]} is not a semi-finalist")
    bids = dict(night.bids)
    to_beat = bids.pop(lot, Bid("", 0)).chips
    if chips:
        if not to_beat < chips <= MOST_CHIPS:
            raise RuleError(f"a bid for {night.names[lot]} is {to_beat + 1} to {MOST_CHIPS} chips")
        bids[lot] = Bid(tidy_name(owner), chips)
    return replace(night, bids=bids)


def close_auction(night: Championship) -> Championship:
    if not night.at_auction:
        raise RuleError("there is no auction under way")
    return replace(night, auction_over=True)


def name_second(night: Championship, finalist: Player, second: str) -> Championship:
    """No name stands a second down."""
    if night.competition is not Competition.TASMANIAN or finalist not in night.finalists:
        raise RuleError("only a finalist under Tasmanian rules may name a second")
    seconds = {player: name for player, name in night.seconds.items() if player != finalist}
    if second.strip():
        taken = (*seconds.values(), *(night.names[player] for player in night.finalists))
        if folded(second) in map(folded, taken):
            raise RuleError(f"{quoted(second)} is already in the final")
        seconds[finalist] = tidy_name(second)
    return replace(night, seconds=seconds)


def rename_everywhere(night: Championship, old: str, new: str) -> Championship:
    """With no new name, the old one is erased."""

    def swap(name: str, nameless: str) -> str:
        return (new or nameless) if folded(name) == folded(old) else name

    return replace(
        night,
        names={player: swap(name, f"Entrant {player}") for player, name in night.names.items()},
        bids={lot: replace(b, owner=swap(b.owner, "A bidder")) for lot, b in night.bids.items()},
        seconds={player: swap(name, "A second") for player, name in night.seconds.items()},
    )
