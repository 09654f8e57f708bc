"""Works out tonight's tally again, after the landlord has amended a game or a name."""

import sqlite3
from collections import Counter
from dataclasses import replace

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.match import Match
from spoof_table.rules.round import Player
from spoof_table.store.journal.chapters import UnplayableError, payers, read_chapter


def recount(db: sqlite3.Connection, tonight: int, now: Evening) -> moves.Chalk | None:
    """The move that puts the table's tally right, if it is wrong. Every game keeps its payers."""
    if not (evening := _recounted(db, tonight, now)):
        return None
    one_player = _one_player_each(db, tonight, now)
    slate, was = evening.match_before, now.match_before
    losses = Counter(one_player.get(player, player) for player in slate.losses.elements())
    dry_leg = frozenset(one_player.get(player, player) for player in slate.dry_leg)
    if now.game and now.game.ending:
        # The game on the table is still to be added, and it names its payers by their old numbers.
        losses.update(one_player[p] for p in now.game.ending.pays if p in one_player)
    # Whoever has a life back is in the match, though they were not dealt into the last game.
    alive = (player for player in slate.stepped_away if slate.lives(player))
    back = frozenset(alive).difference(was.stepped_away, now.game.players if now.game else ())
    if (losses, dry_leg) == (was.losses, was.dry_leg) and not back:
        return None
    return moves.Chalk(dict(losses), dry_leg, for_this_game=True, in_the_match=back)


def with_stored_result(db: sqlite3.Connection, chapter: int, evening: Evening) -> Evening:
    """The same evening, unless its game is not as the league has it. Then it is off the table."""
    (void,) = db.execute("SELECT void FROM chapters WHERE id = ?", (chapter,)).fetchone()
    game, match, paid = evening.game, evening.match_before, payers(db, chapter)
    if void:
        return replace(evening, game=None)
    if not paid or (game and game.ending and sorted(game.ending.pays) == paid):
        return evening
    match = replace(match, losses=match.losses + Counter(paid), dry_leg=frozenset(paid))
    return replace(evening, game=None, match_before=match)


def _recounted(db: sqlite3.Connection, tonight: int, now: Evening) -> Evening | None:
    evening, dealt_in = None, set[Player]()  # to any game of the match so far
    chapters = db.execute("SELECT id, is_game FROM chapters WHERE id >= ?", (tonight,))
    for number, is_game in chapters.fetchall():
        if not (is_game or evening):
            continue
        try:
            chapter = read_chapter(db, number)
            opening, closing, played = chapter.opening, chapter.closing, chapter.game
        except UnplayableError:  # its result stands, and the rest is taken to be as it was
            opening = closing = replace(evening or now, game=None, match_before=Match(now.house))
            played = None
        if not evening:
            match = opening.match_before
        elif is_game:
            match = replace(evening, house=opening.house).coming_match
        else:
            match = evening.match
        if evening and match.number != evening.match.number:
            dealt_in = set()
        match = replace(match, stepped_away=closing.match_before.stepped_away | dealt_in)
        dealt_in.update(played.players if played else ())
        evening = with_stored_result(db, number, replace(closing, match_before=match))
    return evening


def _one_player_each(db: sqlite3.Connection, tonight: int, now: Evening) -> dict[Player, Player]:
    """After a merge one person may have two numbers. The one who is here, or the latest, counts."""
    person_of = dict(
        db.execute("SELECT player, person FROM players WHERE evening = ? AND person", (tonight,))
    )
    in_order = sorted(person_of, key=lambda player: (player in now.present, player))
    chosen = {person_of[player]: player for player in in_order}
    return {player: chosen[who] for player, who in person_of.items() if chosen[who] != player}
