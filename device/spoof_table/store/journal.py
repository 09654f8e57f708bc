"""Writes the journal, one transaction at a time."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from spoof_table.rules import moves
from spoof_table.rules.round import Player
from spoof_table.store import schema
from spoof_table.store.chapters import Chapter, Step, read_chapter, written_move, written_opening
from spoof_table.store.results import results
from spoof_table.text.spelling import folded

MOST_REGULARS = 200


@dataclass(frozen=True)
class _Bookmark:
    """Moves only with a commit, so a write that is tried again lands on the same rows."""

    chapter: int
    evening: int | None = None
    moves: int = 0
    proposer: Player | None = None
    read: int = 0
    asked: int = 0
    corrected: int = 0

    def after(self, step: Step) -> "_Bookmark":
        mark = replace(self, moves=self.moves + 1)
        match step.move:
            case moves.Start(proposer=proposer):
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
    """Every method can raise `sqlite3.Error`, and then has changed nothing."""

    def __init__(self, file: Path) -> None:
        self.db = schema.open_to_write(file)
        self._mark: _Bookmark | None = None

    def close(self) -> None:
        self.db.close()

    def resume(self) -> Chapter | None:
        """The last chapter, which the next moves will go on from."""
        if not (last := self._last_chapter()):
            return None
        chapter = read_chapter(self.db, last)
        self._mark = _Bookmark(last, chapter.evening)
        for step in chapter.steps:
            self._mark = self._mark.after(step)
        return chapter

    def skip(self) -> None:
        """Some moves will never be written, so what comes next is another evening."""
        self._mark = None

    @property
    def last_page(self) -> tuple[int, int, int] | None:
        """The id, evening and time of the last chapter, which tell it from any other."""
        latest = "SELECT id, evening, began FROM chapters ORDER BY id DESC LIMIT 1"
        page: tuple[int, int, int] | None = self.db.execute(latest).fetchone()
        return page

    def rewrite(self, chapter: int, evening: int) -> None:
        """The next moves are that chapter's again, from its first."""
        self._mark = _Bookmark(chapter - 1, evening)

    def write(self, steps: Iterable[Step]) -> None:
        mark = self._mark = self._mark or _Bookmark(self._last_chapter())
        with self.db:
            for step in steps:
                if step.opens_a_chapter:
                    mark = self._open_chapter(step, mark)
                mark = mark.after(step)
                self._write(step, mark)
        self._mark = mark

    def regulars(self) -> tuple[str, ...]:
        """The latest visitors first."""
        latest = "SELECT name FROM people ORDER BY last_evening DESC LIMIT ?"
        return tuple(name for (name,) in self.db.execute(latest, (MOST_REGULARS,)))

    def note(self, name: str) -> str | None:
        row = self.db.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def keep_note(self, name: str, value: str) -> None:
        with self.db:
            self.db.execute("REPLACE INTO notes VALUES (?, ?)", (name, value))

    @property
    def place(self) -> tuple[int | None, int | None]:
        """The evening and the chapter being written."""
        return (self._mark.evening, self._mark.chapter) if self._mark else (None, None)

    def _last_chapter(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(id), 0) FROM chapters").fetchone()[0])

    def _open_chapter(self, step: Step, last: _Bookmark) -> _Bookmark:
        chapter, is_game = last.chapter + 1, isinstance(step.move, moves.Start)
        mark = _Bookmark(chapter, last.evening if is_game and last.evening else chapter)
        self.db.execute(
            "INSERT OR IGNORE INTO chapters (id, evening, season, began, opening, is_game)"
            " VALUES (?, ?, (SELECT max(id) FROM seasons), ?, ?, ?)",
            (chapter, mark.evening, int(time.time()), written_opening(step), is_game),
        )
        if mark.evening == chapter:
            for player, person in step.after.people.items():
                self._name(mark, player, person)
        return mark

    def _write(self, step: Step, mark: _Bookmark) -> None:
        db, move, game = self.db, step.move, step.after.game
        db.execute(
            "REPLACE INTO moves VALUES (?, ?, ?, ?)",
            (mark.chapter, mark.moves, *written_move(move)),
        )
        match move:
            case moves.Sit(player) | moves.Name(player):
                self._name(mark, player, step.after.people[player])
            case moves.Abandon():
                db.execute("UPDATE chapters SET void = 1 WHERE id = ?", (mark.chapter,))
            case moves.Open() | moves.Fix():
                db.execute(
                    "UPDATE chapters SET hands_read = ?, hands_asked = ?, hands_corrected = ?"
                    " WHERE id = ?",
                    (mark.read, mark.asked, mark.corrected, mark.chapter),
                )
        if game and game is not step.before.game and (step.before.between_games or game.ending):
            db.execute("DELETE FROM results WHERE game = ?", (mark.chapter,))
            rows = ((mark.chapter, *result) for result in results(step.after, mark.proposer))
            db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def _name(self, mark: _Bookmark, player: Player, who: moves.Person) -> None:
        person = None
        if who.name and not who.house_player:
            (person,) = self.db.execute(
                "INSERT INTO people (name, folded, last_evening) VALUES (?, ?, ?)"
                " ON CONFLICT (folded) DO UPDATE SET last_evening = excluded.last_evening"
                " RETURNING id",
                (who.name, folded(who.name), mark.evening),
            ).fetchall()[0]
        self.db.execute("REPLACE INTO players VALUES (?, ?, ?)", (mark.evening, player, person))
