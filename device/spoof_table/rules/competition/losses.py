"""What a change would take away, so that the organiser can be shown before it is made."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from spoof_table.rules.competition.championship import Bid, Championship, Trophy
from spoof_table.rules.competition.school import Players, School
from spoof_table.rules.competition.tables import handouts
from spoof_table.rules.fixture import Fixture
from spoof_table.rules.round import Player


@dataclass(frozen=True)
class LostGame:
    """A result that stops counting."""

    fixture: Fixture
    was: Players
    now: Players  # empty, unless another result takes its place


@dataclass(frozen=True)
class Losses:
    """Everything that stood before a change, and does not stand after it."""

    games: tuple[LostGame, ...]
    under_way: Mapping[int, Fixture]  # by table
    unheard: Mapping[int, str]  # schools taken from tables that may have played on out of touch
    forfeits: Mapping[Player, Fixture]  # of a game that the others play out
    at_risk: Mapping[str, str]  # schools whose games stand only if that earlier one ends as before
    bids: Mapping[Player, Bid]
    trophies: Mapping[Trophy, Player]
    closes_the_auction: bool


def losses(before: Championship, after: Championship) -> Losses:
    was_in_play = before.games_in_play
    in_play = {t: g for t, g in after.games_in_play.items() if _sits_still(before, after, g.school)}
    was_at_risk = _at_risk(before)
    left = after.withdrawn.keys() - before.withdrawn.keys()
    return Losses(
        games=tuple(
            lost
            for label, school in before.schools.items()
            for lost in _lost_games(school, after.schools.get(label))
        ),
        under_way={table: game for table, game in was_in_play.items() if table not in in_play},
        unheard={
            table: handout.school.label
            for table, handout in handouts(before).items()
            if table not in before.tables and not _still_counts(handout.school, table, after)
        },
        forfeits={p: game for game in in_play.values() for p in game.players if p in left},
        at_risk={s: cause for s, cause in _at_risk(after).items() if s not in was_at_risk},
        bids={
            lot: bid
            for lot, bid in before.bids.items()
            if lot in before.lots and not _kept_or_beaten(bid, lot, after)
        },
        trophies={t: p for t, p in before.trophies.items() if after.trophies.get(t) != p},
        closes_the_auction=before.at_auction and any(semi.played for semi in after.semi_finals),
    )


def _sits_still(before: Championship, after: Championship, label: str) -> bool:
    was, now = before.schools.get(label, after.schools[label]), after.schools[label]
    return all(now.seat_of.get(player, seat) == seat for player, seat in was.seat_of.items())


def _lost_games(before: School, after: School | None) -> Iterator[LostGame]:
    standing = after.played if after else {}
    kept = {(game.number, order) for game, order in standing.items()}
    for game, order in before.played.items():
        if (game.number, order) not in kept:
            yield LostGame(game, order, standing.get(game, ()))


def _still_counts(school: School, table: int, after: Championship) -> bool:
    now = after.schools.get(school.label)
    if not now or after.put_away or after.placed.get(school.label) != table:
        return False
    if len(now.fixtures) < len(school.fixtures) and not now.next_game:  # by a walkover
        return False
    return {*school.players, *now.late} == {*now.players}


def _at_risk(night: Championship) -> dict[str, str]:
    staked = {game.school for game in night.games_in_play.values()}
    staked |= {label for label, at in night.placed.items() if at and at not in night.tables}
    staked |= {semi.label for semi in night.semi_finals if night.bids.keys() & semi.ranked}
    return {
        label: cause
        for label, cause in night.bracket.awaiting.items()
        if label in staked or night.schools[label].played or not night.schools[label].next_game
    }


def _kept_or_beaten(bid: Bid, lot: Player, after: Championship) -> bool:
    now = after.bids.get(lot) if lot in after.lots else None
    return now is not None and (now == bid or now.chips > bid.chips)
