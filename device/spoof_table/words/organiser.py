"""What an organiser has done, and what a change would take away, in words."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import assert_never

from spoof_table.rules.competition.championship import BY_HAND, Action, ActionKind, Championship
from spoof_table.rules.competition.losses import LostGame, losses
from spoof_table.rules.fixture import Fixture
from spoof_table.rules.round import Player
from spoof_table.words.schools import TROPHIES, billing, game
from spoof_table.words.screen import listed

NOTHING_LOST = "No game or bid is lost."


def action(night: Championship, done: Action) -> str:
    before, after, player = done.before, done.after, done.player or 0
    name = after.names.get(player) or _name_then(night, done, player)
    match done.kind:
        case ActionKind.BEGIN:
            return "began the championship"
        case ActionKind.RESULT:
            return f"{done.school}: {_results(done)}"
        case ActionKind.ADD:
            return f"added {name} to {done.school}, in seat {after.late[player].seat}"
        case ActionKind.WITHDRAW:
            return f"withdrew {name}"
        case ActionKind.SUBSTITUTE:
            was = before.names.get(player)
            return f"gave {was}'s place and points to {name}" if was else f"brought {name} back"
        case ActionKind.MOVE:
            table = after.placed[done.school]
            how = "play by hand" if table == BY_HAND else f"table {table}"
            return f"sent {done.school} to {how}"
        case ActionKind.BID:
            if bid := after.bids.get(player):
                return f"took {bid.owner}'s bid of {bid.chips} for {name}"
            return f"cleared the bid for {name}"
        case ActionKind.SOLD:
            return "closed the Calcutta"
        case ActionKind.SECOND:
            second = after.seconds.get(player)
            return f"made {second} second to {name}" if second else f"stood {name}'s second down"
        case ActionKind.END:
            return "ended the championship, and sent the tables back to ordinary play"
        case _:
            assert_never(done.kind)


def change(before: Championship, after: Championship) -> str:
    """The action, or the undoing, that leads from the one to the other."""
    if len(after.actions) > len(before.actions):
        return action(after, after.actions[-1])
    for number, (was, now) in enumerate(zip(before.actions, after.actions, strict=True), 1):
        if was != now:
            return f"undid action {number} ({action(before, was)})"
    return "that changes nothing"


def what_goes(before: Championship, after: Championship) -> list[str]:
    """A sentence for each thing that is lost, or may be."""
    return list(_what_goes(before, after))


def _what_goes(before: Championship, after: Championship) -> Iterator[str]:
    lost, names = losses(before, after), before.names
    for label, games in groupby(lost.games, lambda lost_game: lost_game.fixture.school):
        yield from _lost_games(before, after, label, [*games])
    for table, fixture in lost.under_way.items():
        yield f"The game under way at table {table} ({billing(fixture, None)}) is abandoned."
    for table, label in lost.unheard.items():
        yield f"Table {table} is out of touch. Whatever it has played of {label} since is lost."
    for player, fixture in lost.forfeits.items():
        yield (
            f"{names[player]} leaves the game under way ({billing(fixture, None)}),"
            " and is last in it unless already out."
        )
    for label, cause in lost.at_risk.items():
        yield (
            f"{label} must wait for {cause} to be settled again."
            " If that changes its players, it starts afresh."
        )
    for lot, bid in lost.bids.items():
        now = after.bids.get(lot) if lot in after.lots else None
        fate = f"becomes {now.owner}'s of {now.chips}" if now else "is returned"
        yield f"{bid.owner}'s bid of {bid.chips} for {names[lot]} {fate}."
    for title, player in lost.trophies.items():
        heir = after.trophies.get(title)
        now_held = f"{after.names[heir]} is" if heir else "nobody is, yet"
        yield f"{names[player]} is no longer the {TROPHIES[title].lower()}; {now_held}."
    if lost.closes_the_auction:
        unsold = [names[lot] for lot in after.lots if lot not in after.bids]
        yield f"This closes the Calcutta{f', with no bid for {listed(unsold)}' if unsold else ''}."


def _lost_games(
    before: Championship, after: Championship, label: str, games: list[LostGame]
) -> Iterator[str]:
    was, now = before.schools[label], after.schools.get(label)
    if not now:
        yield f"{label} is no longer drawn, and loses {_games(g.fixture for g in games)}."
    elif {*was.players} - {*was.late} != {*now.players} - {*now.late}:
        out = [before.names[player] for player in was.players if player not in now.players]
        new = [after.names[player] for player in now.players if player not in was.players]
        swaps = [f"{how} {listed(who)}" for how, who in (("with", new), ("without", out)) if who]
        yield (
            f"{label} must now be played again, {' and '.join(swaps)}."
            f" It loses {_games(g.fixture for g in games)}."
        )
    else:
        for lost in games:
            fate = f"It becomes {_places(after, lost.now)}" if lost.now else "It no longer counts"
            yield f"{billing(lost.fixture, None)} was {_places(before, lost.was)}. {fate}."


def _places(night: Championship, order: Iterable[Player]) -> str:
    return ", ".join(f"{place} {night.names[player]}" for place, player in enumerate(order, 1))


def _games(fixtures: Iterable[Fixture]) -> str:
    games = sorted(fixtures, key=lambda fixture: fixture.number)
    numbers = [str(fixture.number) for fixture in games if fixture.number]
    play_offs = [game(fixture, None) for fixture in games if not fixture.number]
    numbered = [f"game{'s' * (len(numbers) > 1)} {listed(numbers)}"] if numbers else []
    return listed(numbered + (["both play-offs"] if play_offs[1:] else play_offs))


def _results(done: Action) -> str:
    overwritten = {result.fixture for result in done.before.results if result.order}
    by_verb: dict[str, list[Fixture]] = {}
    for result in done.after.results:
        verb = "corrected" if result.fixture in overwritten else "entered"
        by_verb.setdefault(verb if result.order else "took back", []).append(result.fixture)
    return "; ".join(f"{verb} {_games(fixtures)}" for verb, fixtures in by_verb.items())


def _name_then(night: Championship, done: Action, player: Player) -> str:
    """A substitute may have the place now, or a latecomer have been taken out again."""
    name = night.names.get(player, "")
    for other in reversed(night.actions):
        if other is done:
            break
        name = other.before.names.get(player, name) if not other.undone else name
    added = (other.after.names.get(player) for other in night.actions)
    return name or next(filter(None, added), "")
