"""Makes a sound journal out of a damaged one, and says what could not be kept.

A row is taken from the damaged journal if it is sound, or else from the latest automatic backup,
or else worked out from the rows around it.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import RuleError
from spoof_table.store import championships
from spoof_table.store import landlord_settings as landlord
from spoof_table.store.journal import notes, schema
from spoof_table.store.journal.chapters import (
    Step,
    UnplayableError,
    payers,
    read_chapter,
    read_moves,
    read_opening,
    steps_from,
    written_opening,
)
from spoof_table.store.journal.transactions import Bookmark, Journal
from spoof_table.store.league import standings
from spoof_table.store.repair import damage
from spoof_table.store.repair.damage import Row
from spoof_table.text.spelling import folded, tidy_name
from spoof_table.words import landlord as words

_BETWEEN_GAMES = (moves.Sit, moves.Leave, moves.Swap, moves.Agree, moves.Chalk)
_GAMES_SHORT_OF_RESULTS = """
    SELECT id FROM chapters LEFT JOIN results ON game = id WHERE is_game
    GROUP BY id HAVING count(player) = 0 OR abs(sum(fair_share - lost)) > 1e-6
"""
_GAMES_SHORT_OF_MOVES = """
    SELECT id FROM chapters LEFT JOIN moves ON chapter = id WHERE is_game
    GROUP BY id HAVING count(number) IS NOT max(number)
"""


@dataclass(frozen=True)
class Salvaged:
    """A sound journal in memory, and a sentence for each thing that it lacks."""

    db: sqlite3.Connection
    lost: tuple[str, ...] = ()  # never empty, if there was damage


def is_whole(db: sqlite3.Connection) -> bool:
    """Whether every row is sound, and a table could resume from them."""
    with damage.unless_damaged():
        if damage.is_sound(db):
            Journal(db).resume()
            landlord.LandlordSettings.read(db)
            return True
    return False


def salvage(image: bytes, backup: sqlite3.Connection | None, *, rewritten: int = 0) -> Salvaged:
    """`rewritten` is the last chapter, if the caller has it whole and will write it again."""
    rows_read = damage.readable_rows(image)
    if not any(table.sound for table in rows_read.values()):
        fate = words.NOTHING_READ if backup else words.NOTHING_READ_OR_BACKED_UP
        return Salvaged(backup or schema.in_memory(), (fate,))
    work = _Salvage(rows_read, backup)
    lost = [*work.fill_gaps(rewritten), *(() if rewritten else work.mend_last_chapter())]
    work.db.commit()
    work.db.execute("PRAGMA foreign_keys=ON")
    return Salvaged(work.db, tuple(dict.fromkeys(lost)) or (words.NOTHING_KNOWN_LOST,))


class _Salvage:
    def __init__(
        self, rows_read: dict[str, damage.ReadableRows], backup: sqlite3.Connection | None
    ):
        self.rows_read, self._backup = rows_read, backup
        self.db = schema.in_memory()
        self._journal = Journal(self.db)
        self.db.execute("PRAGMA foreign_keys=OFF")
        self.db.execute("DELETE FROM seasons")
        for table, found in rows_read.items():
            self._insert(table, [*found.sound])

    def fill_gaps(self, rewritten: int) -> Iterator[str]:
        if any(table.torn for table in self.rows_read.values()):
            yield words.PART_UNREACHABLE
        notes.drop(self.db, standings.SUMS_NOTE)
        yield from self._settings()
        yield from self._games_from_the_backup()
        yield from self._people()
        yield from self._chapters()
        yield from self._seasons()
        yield from self._results(rewritten)
        if short := [
            game for (game,) in self.db.execute(_GAMES_SHORT_OF_MOVES) if game != rewritten
        ]:
            yield self._about(short, words.CANNOT_BE_REPLAYED)
        if any(row[0] != rewritten for row in self._still_missing("moves")):
            yield words.MOVES_LOST
        if self._still_missing("merges"):
            yield words.MERGE_LOST

    def mend_last_chapter(self) -> Iterator[str]:
        """Leaves an evening that the table can resume, and that agrees with the league."""
        if not (last := self._journal.last_chapter()):
            return
        try:
            tonight, evening = read_opening(self.db, last)
        except UnplayableError:
            yield words.TABLE_LOST
            self._write(Bookmark(last + 1, last + 1), Evening(), moves.NewTable(Evening().house))
            return
        stored, kept = [*read_moves(self.db, last, tonight)], 0
        with suppress(RuleError):
            for move in takewhile(bool, stored):
                assert move
                evening, kept = steps_from(evening, [move])[0].after, kept + 1
        self.db.execute("DELETE FROM moves WHERE chapter = ? AND number > ?", (last, kept))
        is_put_away = kept and not evening.game
        settled = evening if is_put_away else self._with_stored_result(last, evening)
        if kept < len(stored) or not kept or settled != evening:
            yield words.CHECK_THE_TABLE
        if not kept or settled != evening:
            self._write(Bookmark(last + 1, tonight), settled, moves.Agree(settled.house))
        for move in stored[kept:]:
            chapter = self._journal.resume()
            assert chapter
            fits = chapter.closing.between_games or isinstance(move, moves.Sit)
            if isinstance(move, _BETWEEN_GAMES) and fits:
                with suppress(RuleError):
                    self._journal.write(steps_from(chapter.closing, [move]))

    def _with_stored_result(self, chapter: int, evening: Evening) -> Evening:
        """Its game is taken off the table, unless that is as the league has it."""
        game, match, paid = evening.game, evening.match_before, payers(self.db, chapter)
        if self.db.execute("SELECT 1 FROM chapters WHERE id = ? AND void", (chapter,)).fetchone():
            return replace(evening, game=None)
        if not paid or (game and game.ending and sorted(game.ending.pays) == paid):
            return evening
        match = replace(match, losses=match.losses + Counter(paid), dry_leg=frozenset(paid))
        return replace(evening, game=None, match_before=match)

    def _write(self, mark: Bookmark, evening: Evening, move: moves.Move) -> None:
        Journal(self.db, mark).write(steps_from(evening, [move]))

    def _settings(self) -> Iterator[str]:
        hurt = self.rows_read["notes"]
        for name, kind, about in (
            (landlord.NOTE, landlord.LandlordSettings, words.CHOICES),
            (landlord.WAITING_NOTE, landlord.WaitingRules, words.WAITING_RULES),
            (notes.SCHOOL, dict, words.SCHOOL),
        ):
            was_there = any(row[0] == name for row in (*hurt.sound, *hurt.damaged))
            with suppress(schema.DamagedError):
                if notes.read(self.db, name, kind) is not None:
                    continue
            notes.drop(self.db, name)
            if name != landlord.WAITING_NOTE and self._take("notes", "name = ?", name):
                yield words.FROM_THE_BACKUP.format(about)
            elif was_there:
                yield words.LOST.format(about)
        known = (landlord.NOTE, landlord.WAITING_NOTE, notes.SCHOOL, standings.SUMS_NOTE)
        if any(row[0] not in known for row in hurt.damaged):
            yield words.CHECK_THE_CHOICES
        for (number,) in self.db.execute("SELECT id FROM championships").fetchall():
            try:
                championships.read(self.db, number)
            except schema.DamagedError:
                self.db.execute("DELETE FROM championships WHERE id = ?", (number,))
        if self._take("championships"):
            yield words.FROM_THE_BACKUP.format(words.CHAMPIONSHIP)
        elif self._still_missing("championships"):
            yield words.LOST.format(words.CHAMPIONSHIP)

    def _games_from_the_backup(self) -> Iterator[str]:
        # A game with no call may since have been put away, and a void may have been undone.
        settled = """(NOT is_game OR id < (SELECT max(id) FROM chapters)
            OR id IN (SELECT chapter FROM moves WHERE kind = 'Call' AND chapter = id))"""
        chapters = self._take("chapters", settled)
        self._take(
            "moves", f"kind != 'Abandon' AND chapter IN (SELECT id FROM chapters WHERE {settled})"
        )
        if self._take("players") or chapters:
            yield words.FROM_THE_BACKUP.format(words.SOME_GAMES)
        if self._still_missing("players") or self.rows_read["players"].torn:
            yield words.NAMELESS_GAMES

    def _people(self) -> Iterator[str]:
        db = self.db
        unknown = "person IS NOT NULL AND person NOT IN (SELECT id FROM people)"
        merged = "(SELECT merged_into FROM merges WHERE merges.person = players.person)"
        for _ in range(db.execute("SELECT count(*) FROM merges").fetchone()[0]):
            db.execute(f"UPDATE players SET person = {merged} WHERE {unknown} AND {merged}")
        wanted = f"SELECT person, max(evening) FROM players WHERE {unknown} GROUP BY person"
        for person, last_evening in db.execute(wanted).fetchall():
            if self._take("people", "id = ?", person):
                (name,) = db.execute("SELECT name FROM people WHERE id = ?", (person,)).fetchone()
            else:
                name = next(
                    name
                    for name in self._likely_names(person)
                    if self._insert("people", [(person, name, folded(name), last_evening)])
                )
            yield words.CHECK_THE_NAME.format(name)
        last_merged = "(SELECT coalesce(max(person), 0) FROM merges)"
        db.execute(f"UPDATE sqlite_sequence SET seq = max(seq, {last_merged})")

    def _likely_names(self, person: int) -> Iterator[str]:
        """A name is stored twice, as it is written and folded, and one of them may be whole."""
        for number, name, plain, _ in self.rows_read["people"].damaged:
            for spelling in (name, str(plain).title()):
                with suppress(ValueError, TypeError):
                    if number == person and "\N{REPLACEMENT CHARACTER}" not in spelling:
                        yield tidy_name(spelling)
        yield from (f"Unknown {person + tries}" for tries in range(1000))

    def _chapters(self) -> Iterator[str]:
        """A chapter's row is made again from its first move and the chapter before."""
        db = self.db
        wanted = """SELECT chapter FROM moves UNION SELECT game FROM results
            EXCEPT SELECT id FROM chapters"""
        games = []
        for (number,) in db.execute(wanted).fetchall():
            before = db.execute(
                "SELECT id, evening, season, began FROM chapters WHERE id < ? ORDER BY id DESC",
                (number,),
            ).fetchone() or (0, number, 1, 0)
            stored = db.execute("SELECT number, kind FROM moves WHERE chapter = ?", (number,))
            kinds = dict(stored.fetchall())
            is_game = kinds.get(1) not in ("NewTable", "Agree")
            evening = number if kinds.get(1) == "NewTable" else before[1]
            season, began, void = before[2], before[3], "Abandon" in kinds.values()
            for row in self.rows_read["chapters"].damaged:
                if row[0] == number:
                    season = row[2] if row[2] in standings.seasons(db) else season
                    began = row[3] if isinstance(row[3], int) and 0 < row[3] < 2**32 else began
                    void |= row[6] == 1
            opening = self._opening(number, evening, before[0])
            row = (number, evening, season, began, opening, is_game, void, 0, 0, 0)
            self._insert("chapters", [row])
            games += [number] * is_game
        if games:
            yield self._about(games, words.CHECK_THE_GAMES)

    def _opening(self, number: int, evening: int, before: int) -> str:
        with suppress(schema.DamagedError, RuleError, LookupError):
            if first := next(read_moves(self.db, number, evening), None):
                was = Evening() if evening == number else read_chapter(self.db, before).closing
                return written_opening(steps_from(was, [first])[0])
        return "{}"

    def _seasons(self) -> Iterator[str]:
        if self.rows_read["seasons"].damaged or self.rows_read["seasons"].torn:
            self._take("seasons")
            yield words.CHECK_THE_SEASONS
        wanted = "SELECT season FROM chapters UNION SELECT 1 EXCEPT SELECT id FROM seasons"
        for (season,) in self.db.execute(wanted).fetchall():
            if not self._take("seasons", "id = ?", season):
                name = "First season" if season == 1 else f"Season {season}"
                self._insert("seasons", [(season, name)])

    def _results(self, rewritten: int) -> Iterator[str]:
        short = {game for (game,) in self.db.execute(_GAMES_SHORT_OF_RESULTS)}
        lost = []
        for game in sorted(short - {rewritten}):
            steps: list[Step] = []
            with suppress(UnplayableError):
                chapter = read_chapter(self.db, game)
                steps = [step for step in chapter.steps if step.after.game]
            if steps:
                proposer = Bookmark.at_the_end_of(chapter).proposer
                self._journal.write_results(game, steps[-1].after, proposer)
            elif not self._take("results", "game = ?", game):
                lost.append(game)
        if lost:
            yield self._about(lost, words.RESULTS_LOST)

    def _about(self, games: list[int], sentence: str) -> str:
        return sentence.format(words.games([*standings.game_numbers(self.db, games).values()]))

    def _still_missing(self, table: str) -> list[Row]:
        """Its damaged rows that nothing has taken the place of."""
        described = schema.tables()[table]
        where = " AND ".join(f"{column} = ?" for column in described.key)
        found = f"SELECT 1 FROM {table} WHERE {where}"
        return [
            row
            for row in self.rows_read[table].damaged
            if not self.db.execute(found, row[: len(described.key)]).fetchone()
        ]

    def _take(self, table: str, where: str = "1", *values: object) -> int:
        """From the backup, those rows that are missing. Says how many there were."""
        if not self._backup:
            return 0
        select = f"SELECT {schema.tables()[table].columns} FROM {table} WHERE {where}"
        return self._insert(table, self._backup.execute(select, values).fetchall())

    def _insert(self, table: str, rows: list[Row]) -> int:
        described = schema.tables()[table]
        marks = ", ".join("?" * len(described.types))
        insert = f"INSERT OR IGNORE INTO {table} ({described.columns}) VALUES ({marks})"
        return self.db.executemany(insert, rows).rowcount if rows else 0
