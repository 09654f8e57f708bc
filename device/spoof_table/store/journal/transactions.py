"""Writes the journal, one transaction at a time."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening, LastGame
from spoof_table.rules.round import Player
from spoof_table.store.journal.chapters import (
    Chapter,
    Step,
    UnplayableError,
    read_chapter,
    steps_from,
    written_move,
    written_opening,
)
from spoof_table.store.landlord_settings import stop_waiting_for
from spoof_table.store.league import standings
from spoof_table.store.league.results import results
from spoof_table.text.spelling import folded

MOST_REGULARS = 200
SUM_UP_EVERY = 100  # chapters of one evening, as well as at its start
_END_FIXING = (moves.Call, moves.Chalk, moves.Abandon)


@dataclass(frozen=True)
class Bookmark:
    """Where the next move goes. It moves only with a commit, so a retry lands on the same rows."""

    chapter: int
    evening: int
    moves: int = 0
    proposer: Player | None = None
    read: int = 0
    asked: int = 0
    corrected: int = 0

    @classmethod
    def at_the_end_of(cls, chapter: Chapter) -> "Bookmark":
        return reduce(cls.after, chapter.steps, cls(chapter.id, chapter.evening))

    def after(self, step: Step) -> "Bookmark":
        mark = replace(self, moves=self.moves + 1)
        match step.move:
            case moves.Start(proposer=proposer) if not self.moves:
                return replace(mark, proposer=proposer)
            case moves.Open(hands, asked, corrected):
                seen = {player for player in hands if not hands[player].keyed}
                return replace(
                    mark,
                    read=mark.read + len(seen.union(asked, corrected)),
                    asked=mark.asked + len(asked),
                    corrected=mark.corrected + len(corrected),
                )
            case moves.Fix(player) if step.before.game and step.after.game:
                was, now = (
                    e.verdicts[-1].hands[player] for e in (step.before.game, step.after.game)
                )
                return replace(
                    mark, corrected=mark.corrected + (not was.keyed and was.coins != now.coins)
                )
        return mark


class Journal:
    """The moves and all that follows from them. A method that raises has changed nothing."""

    def __init__(self, db: sqlite3.Connection, mark: Bookmark | None = None) -> None:
        self.db = db
        self.mark = mark  # with none, the next move begins another evening

    def resume(self) -> Chapter | None:
        """The last chapter, which the next moves will go on from."""
        if not (last := self.last_chapter()):
            self.mark = None
            return None
        chapter = read_chapter(self.db, last)
        self.mark = Bookmark.at_the_end_of(chapter)
        return self._with_last_game(chapter)

    def write(self, steps: Iterable[Step]) -> None:
        """Commits them, together with anything else that is under way on `db`."""
        first = self.last_chapter() + 1
        mark = self.mark = self.mark or Bookmark(first, first)
        with self.db:
            for step in steps:
                if step.opens_a_chapter and mark.moves:
                    chapter, is_game = mark.chapter + 1, isinstance(step.move, moves.Start)
                    mark = Bookmark(chapter, mark.evening if is_game else chapter)
                elif isinstance(step.move, moves.Reopen):
                    mark = self._join_to_the_last(mark)
                if not mark.moves:
                    self._open_chapter(step, mark)
                mark = mark.after(step)
                self._write(step, mark)
        self.mark = mark

    def amend(self, change: Callable[["Journal"], Iterable[moves.Move]]) -> list[Step]:
        """In one transaction with the moves that the change gives."""
        steps = []
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            if (following := [*change(self)]) and (chapter := self.resume()):
                self.write(steps := steps_from(chapter.closing, following))
        return steps

    def regulars(self) -> tuple[str, ...]:
        """The latest visitors first."""
        latest = "SELECT name FROM people ORDER BY last_evening DESC LIMIT ?"
        return tuple(name for (name,) in self.db.execute(latest, (MOST_REGULARS,)))

    def last_chapter(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(id), 0) FROM chapters").fetchone()[0])

    def write_results(self, chapter: int, evening: Evening, proposer: Player | None) -> None:
        self.db.execute("DELETE FROM results WHERE game = ?", (chapter,))
        self.db.executemany(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
            ((chapter, *result) for result in results(evening, proposer)),
        )

    def _with_last_game(self, chapter: Chapter) -> Chapter:
        """Until a game's first call the one before can be fixed, and that is in another chapter."""
        *earlier, last = chapter.records
        closed = any(isinstance(r.move, _END_FIXING) for r in chapter.records)
        before = "SELECT 1 FROM chapters WHERE id = ? AND evening = ? AND is_game AND NOT void"
        if closed or not last.evening.game:
            return chapter
        if not self.db.execute(before, (chapter.id - 1, chapter.evening)).fetchone():
            return chapter
        with suppress(UnplayableError):
            was = read_chapter(self.db, chapter.id - 1).closing
            if was.game and was.game.ending:
                evening = replace(last.evening, last_game=LastGame(was.game, was.match_before))
                return replace(chapter, records=(*earlier, replace(last, evening=evening)))
        return chapter

    def _join_to_the_last(self, mark: Bookmark) -> Bookmark:
        """A game that is put away before its first total becomes part of the chapter before."""
        last = mark.chapter - 1
        self.db.execute(
            "UPDATE moves SET chapter = ?, number = number + ? WHERE chapter = ?",
            (last, len(read_chapter(self.db, last).records), mark.chapter),
        )
        self.db.execute("DELETE FROM results WHERE game = ?", (mark.chapter,))
        self.db.execute("DELETE FROM chapters WHERE id = ?", (mark.chapter,))
        standings.forget_sums(self.db, since=last)
        return Bookmark.at_the_end_of(read_chapter(self.db, last))

    def _open_chapter(self, step: Step, mark: Bookmark) -> None:
        """After a repair it is written again, over whatever is left of it."""
        self.db.execute("DELETE FROM moves WHERE chapter = ?", (mark.chapter,))
        self.db.execute(
            "INSERT INTO chapters (id, evening, season, began, opening, is_game)"
            " VALUES (?, ?, (SELECT max(id) FROM seasons), ?, ?, ?) ON CONFLICT (id) DO UPDATE"
            " SET evening = excluded.evening, opening = excluded.opening",
            (
                mark.chapter,
                mark.evening,
                int(step.made_at),
                written_opening(step),
                isinstance(step.move, moves.Start),
            ),
        )
        stored = self.db.execute("SELECT player FROM players WHERE evening = ?", (mark.evening,))
        for player in sorted(step.after.people.keys() - {player for (player,) in stored}):
            self._name(mark, player, step.after.people[player])
        if (mark.chapter - mark.evening) % SUM_UP_EVERY == 0:
            standings.sum_up(self.db, before=mark.chapter)

    def _write(self, step: Step, mark: Bookmark) -> None:
        db, move, game = self.db, step.move, step.after.game
        db.execute(
            "REPLACE INTO moves VALUES (?, ?, ?, ?, NULL)",
            (mark.chapter, mark.moves, *written_move(move)),
        )
        match move:
            case moves.Sit(player) | moves.Name(player):
                self._name(mark, player, step.after.people[player])
            case moves.Agree(house) | moves.NewTable(house):
                stop_waiting_for(db, house)
            case moves.Abandon():
                db.execute("UPDATE chapters SET void = 1 WHERE id = ?", (mark.chapter,))
            case moves.Open() | moves.Fix():
                db.execute(
                    "UPDATE chapters SET hands_read = ?, hands_asked = ?, hands_corrected = ?"
                    " WHERE id = ?",
                    (mark.read, mark.asked, mark.corrected, mark.chapter),
                )
        if game and game is not step.before.game and (step.before.between_games or game.ending):
            self.write_results(mark.chapter, step.after, mark.proposer)

    def _name(self, mark: Bookmark, player: Player, who: moves.Person) -> None:
        person = None
        if who.name and not who.house_player:
            (person,) = self.db.execute(
                "INSERT INTO people (name, folded, last_evening) VALUES (?, ?, ?)"
                " ON CONFLICT (folded) DO UPDATE SET last_evening = excluded.last_evening"
                " RETURNING id",
                (who.name, folded(who.name), mark.evening),
            ).fetchall()[0]
        was = self.db.execute(
            "SELECT person FROM players WHERE evening = ? AND player = ?", (mark.evening, player)
        ).fetchone()
        if was and was != (person,):
            standings.forget_sums(self.db, since=mark.evening)
        self.db.execute(
            "REPLACE INTO players VALUES (?, ?, ?, NULL)", (mark.evening, player, person)
        )
