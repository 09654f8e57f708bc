"""All that an organiser can do. Each gives the changed championship, or raises `RuleError`.

Each is added to the championship's list of actions, and `actions.undo` takes it back.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from spoof_table.rules.competition import cards
from spoof_table.rules.competition.actions import check_seats, record
from spoof_table.rules.competition.championship import ActionKind, Bid, Championship, Entries
from spoof_table.rules.competition.draw import BY_RESULTS, Latecomer
from spoof_table.rules.competition.formats import FORMATS, KENILWORTH_GAMES, Competition
from spoof_table.rules.house import House, RuleError
from spoof_table.rules.round import Player
from spoof_table.text.spelling import folded, quoted, tidy_name

MOST_GAMES = 15
MOST_CHIPS = 10_000
MOST_SEED = 2**63

_Named = TypeVar("_Named", Championship, Entries)


def make_the_draw(
    night: str,
    competition: Competition,
    names: Sequence[str],
    seed: int,
    house: House,
    games: int = KENILWORTH_GAMES,
) -> Championship:
    entrants = dict(enumerate(map(tidy_name, names), 1))
    last = {folded(name): player for player, name in entrants.items()}
    if twice := [name for player, name in entrants.items() if last[folded(name)] != player]:
        raise RuleError(f"{quoted(twice[0])} is entered twice; take one out, or add an initial")
    field = FORMATS[competition].field
    if len(names) not in field:
        span = f"{field[0]} to {field[-1]}"
        raise RuleError(f"{competition.title()} rules take {span} players, not {len(names)}")
    if not 1 <= games <= MOST_GAMES:
        raise RuleError(f"a school plays 1 to {MOST_GAMES} games, not {games}")
    house = house.for_a_championship()
    return Championship(night, competition, entrants, seed, games, house, must_play=True)


def begin(night: Championship) -> Championship:
    return record(night, ActionKind.BEGIN, begun=True)


def put_away(night: Championship) -> Championship:
    """The tables go back to ordinary play."""
    return record(night, ActionKind.END, put_away=True)


def enter_result(
    night: Championship, label: str, game: int, order: Sequence[Player]
) -> Championship:
    """Or correct one. Play-offs are numbered on from the last game. No players takes it back."""
    return _entered(night, label, cards.with_game(night.pinned(), label, game, order))


def enter_card(
    night: Championship,
    label: str,
    card: Mapping[int, Mapping[Player, int]],
    taken_back: Sequence[int] = (),
) -> Championship:
    """`card` has each player's place, by game. One mistake refuses all of it."""
    marked = night.pinned()
    for game in sorted(taken_back, reverse=True):
        marked = cards.with_game(marked, label, game, ())
    return _entered(night, label, cards.with_card(marked, label, card))


def _entered(night: Championship, label: str, marked: Championship) -> Championship:
    if marked.results == night.results:
        return night
    return record(
        night,
        ActionKind.RESULT,
        school=night.school(label).label,
        results=marked.results,
        withdrawn=marked.withdrawn,
        kept_place=marked.kept_place,
        begun=True,
    )


def add(night: Championship, name: str, label: str = "") -> Championship:
    """A latecomer joins that heat, or else the smallest with a free seat and a game to begin."""
    name, size = _new_name(night, name), night.format.heat_size
    if not (roomy := night.roomy_heats):
        why = f"every heat with a game to play has {size}"
        why = why if night.open_heats else "every heat has begun its last game"
        instead = "they can be a substitute" if night.begun else "draw again with them on the list"
        raise RuleError(f"there is no seat for {name}: {why}; {instead}")
    if (heat := night.school(label) if label else roomy[0]) not in roomy:
        why = "is full" if heat in night.open_heats else "takes no more players"
        raise RuleError(f"{heat.label} {why}; there is a seat for {name} in {roomy[0].label}")
    taken = {heat.seat_of[player] for player in heat.playing}
    free = (seat for seat in range(1, size + 1) if seat not in taken)
    # An empty seat comes first, in case somebody who has withdrawn is put back.
    seat = min(free, key=lambda seat: seat in heat.seat_of.values())
    # No number is used twice, or the games of a latecomer who was taken out would count again.
    player = max(*night.names, *(action.player or 0 for action in night.actions)) + 1
    return record(
        night,
        ActionKind.ADD,
        school=heat.label,
        player=player,
        names={**night.names, player: name},
        late={**night.late, player: Latecomer(heat.label, seat)},
    )


def withdraw(night: Championship, player: Player) -> Championship:
    """They play no more games. What they have won stands, and what is drawn stays drawn."""
    if player in night.withdrawn:
        raise RuleError(f"{night.names[player]} has withdrawn already")
    return record(
        night,
        ActionKind.WITHDRAW,
        player=player,
        withdrawn={**night.withdrawn, player: len(night.stages) - 1},
        kept_place={**night.kept_place, player: BY_RESULTS},
    )


def substitute(night: Championship, player: Player, name: str) -> Championship:
    """They take over the place and its points, even one withdrawn from during this stage."""
    name, stage = _new_name(night, name, player), len(night.stages) - 1
    if night.withdrawn.get(player, stage) < stage:
        raise RuleError(f"{night.names[player]} withdrew before this stage was drawn")
    after = record(
        night,
        ActionKind.SUBSTITUTE,
        player=player,
        names={**night.names, player: name},
        withdrawn={other: when for other, when in night.withdrawn.items() if other != player},
        kept_place={other: kept for other, kept in night.kept_place.items() if other != player},
    )
    check_seats(after)
    was = night.last_school[player]
    now = after.schools.get(was.label, was)
    upset = (
        bool(was.played) and not was.next_game and (was.top, was.bottom) != (now.top, now.bottom)
    )
    if upset or not after.may_play_again(player):
        raise RuleError(f"{night.names[player]} has no more games for a substitute to play")
    return after


def _new_name(night: Championship, name: str, but: Player | None = None) -> str:
    name = tidy_name(name)
    if any(folded(known) == folded(name) for p, known in night.names.items() if p != but):
        raise RuleError(f"{quoted(name)} has already entered")
    return name


def bid(
    night: Championship, lot: Player, owner: str, chips: int, *, correcting: bool = False
) -> Championship:
    """A bid must beat the last, unless it mends a slip. That can be done after the sale too.

    Its own bidder may change a bid without `correcting`, and a bid of nothing clears the lot.
    """
    name, bids = night.names[lot], dict(night.bids)
    if not night.semi_finals:
        raise RuleError("the Calcutta is held between the draw of the semi-finals and their start")
    last = bids.pop(lot, None)
    if lot in night.withdrawn and not (last and lot in night.lots):
        raise RuleError(f"{name} has withdrawn")
    if lot not in night.lots:
        raise RuleError(f"{name} is not a semi-finalist")
    mends = correcting or not chips or (last and folded(last.owner) == folded(owner))
    if not mends and lot not in night.open_lots:
        raise RuleError(f"the Calcutta has closed, so a bid for {name} can only be corrected")
    if chips:
        least = 1 if mends or not last else last.chips + 1
        if not least <= chips <= MOST_CHIPS:
            advice = "; to mend a slip, correct the bid" * (0 < chips < least)
            raise RuleError(f"a bid for {name} is {least} to {MOST_CHIPS} chips{advice}")
        bids[lot] = Bid(tidy_name(owner), chips)
    return record(night, ActionKind.BID, player=lot, bids=bids)


def close_auction(night: Championship) -> Championship:
    if not night.open_lots:
        raise RuleError("there is no auction under way")
    return record(night, ActionKind.SOLD, auction_over=True, auctioned=tuple(night.lots))


def name_second(night: Championship, finalist: Player, second: str) -> Championship:
    """No name stands a second down."""
    if not night.format.seconds or finalist not in night.finalists:
        raise RuleError("only a finalist under Tasmanian rules may name a second")
    seconds = {player: name for player, name in night.seconds.items() if player != finalist}
    if second.strip():
        taken = (*seconds.values(), *(night.names[player] for player in night.finalists))
        if folded(second) in map(folded, taken):
            raise RuleError(f"{quoted(second)} is already in the final")
        seconds[finalist] = tidy_name(second)
    return record(night, ActionKind.SECOND, player=finalist, seconds=seconds)


def rename_everywhere(night: Championship, old: str, new: str) -> Championship:
    """With no new name, the old one is erased."""

    def swap(name: str, nameless: str) -> str:
        return (new or nameless) if folded(name) == folded(old) else name

    def renamed(part: _Named) -> _Named:
        return replace(
            part,
            names={player: swap(name, f"Entrant {player}") for player, name in part.names.items()},
            bids={lot: replace(b, owner=swap(b.owner, "A bidder")) for lot, b in part.bids.items()},
            seconds={player: swap(name, "A second") for player, name in part.seconds.items()},
        )

    actions = (replace(a, before=renamed(a.before), after=renamed(a.after)) for a in night.actions)
    return replace(renamed(night), actions=tuple(actions))
