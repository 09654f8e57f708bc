"""Works out tonight's tally again, after the landlord has amended a game or a name.

After a merge one person may have had two players' numbers tonight. One of them takes all.
"""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.game import How
from spoof_table.rules.match import Match
from spoof_table.rules.round import Player
from spoof_table.store.journal.chapters import UnplayableError, payers, read_chapter

_Merging: TypeAlias = Callable[[Iterable[Player]], list[Player]]


def recount(db: sqlite3.Connection, tonight: int, now: Evening) -> list[moves.Move]:
    """The moves that put the table right, if it is wrong. Every game keeps its payers."""
    named = "SELECT player, person FROM players WHERE evening = ? AND person"
    person_of = dict(db.execute(named, (tonight,)))
    kept = {person_of[player]: player for player in sorted(person_of, key=now.how_current)}

    def merged(players: Iterable[Player]) -> list[Player]:
        return [kept.get(person_of.get(player), player) for player in players]

    before, after = _slates(db, tonight, now, merged)
    game, was = now.game, now.match_before
    # Left on the table, a game that the other number lost would go on being scored against it.
    puts_away = bool(game and game.ending and merged(game.ending.pays) != [*game.ending.pays])
    slate, dealt_in = (before, game.players) if game and not puts_away else (after, now.present)
    # Whoever has a life is in the match, though they were not dealt into the last game.
    back = frozenset(filter(slate.lives, after.stepped_away)).difference(was.stepped_away, dealt_in)
    chalk = moves.Chalk(dict(slate.losses), slate.dry_leg, True, back, puts_away)
    wrong = puts_away or back or (slate.losses, slate.dry_leg) != (was.losses, was.dry_leg)
    spare = (moves.Leave(player) for player in now.away if merged([player]) != [player])
    return [*[chalk] * bool(wrong), *spare]


def _slates(
    db: sqlite3.Connection, tonight: int, now: Evening, merged: _Merging
) -> tuple[Match, Match]:
    """On either side of tonight's last game. All who are in the match are in `stepped_away`."""
    before = after = now.match_before
    closing, is_over = now, False
    games = "SELECT id, void FROM chapters WHERE id >= ? AND is_game"
    for earlier_games, (number, void) in enumerate(db.execute(games, (tonight,)).fetchall()):
        # If it cannot be replayed its result stands, and the rest is taken to be as it was.
        start, played = Evening(match_before=Match(after.house)), None
        with suppress(UnplayableError):
            chapter = read_chapter(db, number)
            start, played, closing = chapter.opening, chapter.game, chapter.closing
        opening = start.match_before
        if not earlier_games:
            losses, dry_leg = merged(opening.losses.elements()), merged(opening.dry_leg)
            after = Match(opening.house, Counter(losses), frozenset(dry_leg))
        elif is_over or not after.carries_on_under(opening.house):
            after = Match(opening.house, dry_leg=after.dry_leg)
        slate = closing.match_before
        # Whoever sat out for want of a life may now have had one.
        joined = merged(slate.stepped_away.union(start.present, played.players if played else ()))
        in_the_match = after.stepped_away.union(joined) - slate.withdrawn
        before = after = replace(after, house=opening.house, stepped_away=in_the_match)
        paid = merged(payers(db, number))
        if not void and (paid or (played and played.ending and played.ending.how is not How.LEFT)):
            after = replace(after, losses=after.losses + Counter(paid), dry_leg=frozenset(paid))
        here = in_the_match.intersection(merged((*closing.present, *closing.away)))
        is_over = bool(after.losers(here if closing.game else here.union(merged(closing.present))))
    return before, after
