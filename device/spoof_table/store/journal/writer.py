"""Writes the journal on a thread of its own, so that no fault of the disk stops play."""

import logging
import os
import sqlite3
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

import msgspec

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import RuleError
from spoof_table.rules.play import play
from spoof_table.store.journal import notes, schema
from spoof_table.store.journal.chapters import Step, steps_from
from spoof_table.store.journal.file import InUseError, JournalFile
from spoof_table.store.journal.held_moves import HeldMoves, open_with_held, sound_copy
from spoof_table.store.journal.transactions import Bookmark, Journal
from spoof_table.store.landlord_settings import LandlordSettings, WaitingRules
from spoof_table.store.league import standings
from spoof_table.store.repair import damage, set_aside
from spoof_table.text.errors import BadInputError
from spoof_table.values.records import Record
from spoof_table.words import landlord as landlord_words
from spoof_table.words import screen as words

MOST_HELD = 20_000  # moves, for a disk that may recover: about forty evenings
PATIENCE_S = 10.0  # of the landlord's, with a change that is stuck behind a hung write
FAULTS = (sqlite3.Error, OSError, InUseError)
Done = TypeVar("Done")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reloaded:
    """What the journal says, after something other than the table's own moves has changed it."""

    evening: Evening
    records: tuple[Record, ...] = ()  # of the moves that an amendment made
    replaced: bool = False  # by another journal altogether


class JournalWriter:
    """Stores moves and amendments in order. What the disk refuses is held, and tried again."""

    def __init__(self, folder: Path) -> None:
        self._disk = JournalFile(folder)
        self.file, self.points = self._disk.path, self._disk.points
        self.last_replaced = uuid4().hex
        self.trouble: str | None = None  # why moves are not being saved
        self.held: HeldMoves | None = None
        self.regulars: tuple[str, ...] = ()
        self.choices = LandlordSettings()
        self.waiting_rules: WaitingRules | None = None
        self.school: bytes = b"{}"  # as JSON, when the journal was last loaded
        self.changes = 0  # goes up with every move and amendment
        self._evening = Evening()
        self._mark: Bookmark | None = None
        self._chapter: list[Step] = []  # as far as it is written, in case it is then damaged
        self._steps: list[Step] = []
        self._notes: dict[str, object] = {}
        self._examined = self._repaired = self._let_go = False
        self._unread: tuple[str, ...] = ()
        self._unrepaired: tuple[str, ...] = ()
        self._thread = ThreadPoolExecutor(1, "journal")
        self._last_stored: Future[None] = self._thread.submit(lambda: None)
        self._handing_over = threading.Lock()
        self._reloaded: Reloaded | None = None
        # Editions count reloads, so that a move made just before the table heard of one is known.
        self._edition = self._edition_seen = self._edition_replaced = 0

    @property
    def damage_report(self) -> tuple[str, ...]:
        """What has been lost, until the landlord says that they have read it."""
        return (*self._unread, *self._unrepaired, *[landlord_words.HELD_TOO_LONG] * self._let_go)

    def resume(self) -> Evening | None:
        """The stored evening, if anybody was still at the table. Raises `InUseError`."""
        try:
            self._mending(lambda: self._load(self._journal().db))
        except (sqlite3.Error, OSError) as error:
            with suppress(*FAULTS):  # a card that cannot be written to can often be read
                copy = sound_copy(self.file, lambda: None)
                with closing(copy.db):
                    self._load(copy.db)
                self._unrepaired = copy.lost
            self._fail(error)
        self._repaired = False
        return self._evening if self._evening.present or self._evening.away else None

    def store(self, records: Iterable[Record]) -> Future[None]:
        """Done when the moves are on the disk, or else `trouble` says why they are not."""
        self._last_stored = self._thread.submit(self._store, list(records), self._edition_seen)
        return self._last_stored

    def keep_note(self, name: str, value: object) -> Future[None]:
        """In its turn among the moves, and held as they are."""
        return self._thread.submit(self._keep_note, name, value, self._edition_seen)

    def try_again(self) -> Future[None]:
        """Writes whatever is held."""
        return self._thread.submit(self._save)

    def reading(self) -> "closing[sqlite3.Connection]":
        """The journal with whatever is held, for any thread."""
        return closing(open_with_held(self.file, lambda: self.held))

    def do(self, job: Callable[[Journal], Done]) -> Done:
        """After all that is held. Raises `ValueError`, with the reason, if it cannot be saved."""
        outcome = self._thread.submit(self._attempt, job)
        if not wait([outcome], PATIENCE_S).done and outcome.cancel():
            raise ValueError(f"that could not be saved: {words.SLOW_DISK}")
        try:
            return outcome.result()
        except FAULTS as error:
            raise ValueError(f"that could not be saved: {_cause(error)}; see Health") from error

    def amend(self, change: Callable[[Journal], Iterable[moves.Move]]) -> None:
        """As `do`, in one transaction with the moves that it gives. The table must then reload."""
        self.do(lambda journal: self._reload(journal.amend(change)))
        self._thread.submit(self._sum_up)

    def restore(self, backup: sqlite3.Connection) -> str:
        """As `amend`. Gives the mark of the old journal, which is kept with all that was held."""

        def swap(journal: Journal) -> str:
            before = self.points.restore(backup, over=journal.db)
            self._disk.disconnect()
            self._mark, self._chapter, self.last_replaced = None, [], uuid4().hex
            self._reload(replaced=True)
            return before

        self.repair()
        before = self.do(swap)
        self._thread.submit(self._sum_up)
        return before

    def repair(self) -> None:
        """Does nothing if there is no damage."""

        def job(_: Journal) -> None:
            if not damage.file_is_sound(self.file):
                self._repair([])
                self._flush()

        self.do(job)

    def mark_damage_report_read(self) -> None:
        self.do(lambda _: set_aside.mark_reports_read(self.file.parent))
        self._unread, self._let_go = (), False

    @property
    def has_reloaded(self) -> bool:
        """Whether the table has yet to take what the journal now says."""
        return self._reloaded is not None

    def take_reloaded(self) -> Reloaded | None:
        """For the table's loop, when it has handed over all of its moves."""
        ready = self._reloaded and self._last_stored.done()
        if not (ready and self._handing_over.acquire(blocking=False)):
            return None
        reloaded, self._reloaded, self._edition_seen = self._reloaded, None, self._edition
        evening = self._evening
        self._handing_over.release()
        return reloaded and replace(reloaded, evening=evening)

    def close(self) -> None:
        self._thread.shutdown()
        if self._steps or self._notes:
            self._save()
        if self._steps:
            log.warning("%d moves were never saved", len(self._steps))
        self._disk.close()

    def _store(self, records: list[Record], edition: int) -> None:
        for record in records:
            if not record.move or edition < self._edition_replaced:
                continue
            step = Step(self._evening, record.move, record.evening)
            if edition < self._edition:
                try:
                    (step,) = steps_from(self._evening, [record.move])
                except RuleError:  # the amendment has overtaken it
                    continue
            if step.opens_a_chapter and len(self._steps) > MOST_HELD:
                self._steps, self._chapter, self._mark = [], [], None
                self._let_go = True
            self._evening = step.after
            self._steps.append(step)
            self.changes += 1
        self._save()

    def _keep_note(self, name: str, value: object, edition: int) -> None:
        if edition >= self._edition_replaced:
            self._notes[name] = value
            self._save()

    def _save(self) -> None:
        with suppress(*FAULTS):
            self._attempt(lambda _: None)

    def _attempt(self, job: Callable[[Journal], Done]) -> Done:
        try:
            return self._mending(lambda: job(self._flush()))
        except FAULTS as error:
            self._fail(error)
            raise

    def _mending(self, job: Callable[[], Done]) -> Done:
        """Does the job, with a repair and a second try if it runs into damage."""
        try:
            return job()
        except sqlite3.Error as error:
            if not schema.may_be_damage(error):
                raise
            if not isinstance(error, schema.DamagedError) and damage.file_is_sound(self.file):
                raise
        self._repair([])
        return job()

    def _journal(self) -> Journal:
        self._disk.lock()
        if not self._examined:
            if (lost := self._disk.damage_at_start()) is not None or self._unrepaired:
                self._repair(lost or [])
            self._examined = True
        return Journal(self._disk.connection(), self._mark)

    def _flush(self) -> Journal:
        journal, steps = self._journal(), self._steps
        with journal.db:
            for name, value in self._notes.items():
                notes.keep(journal.db, name, value)
            if steps:
                journal.write(steps)
        self._mark, self._steps, self._notes, self.held = journal.mark, [], {}, None
        for step in steps:
            self._chapter = [step] if step.opens_a_chapter else [*self._chapter, step]
        if any(step.after.between_games and not step.before.between_games for step in steps):
            self._disk.empty_the_log()
        if any(isinstance(step.move, moves.Reopen) for step in steps):
            self._chapter = chapter.steps if (chapter := journal.resume()) else []
        if self.trouble or self._repaired:
            self._repaired = False
            self._reload()
        elif any(isinstance(step.move, moves.Sit | moves.Name) for step in steps):
            self.regulars = journal.regulars()
        self.trouble = None
        return journal

    def _repair(self, lost: list[str]) -> None:
        """The chapter under way is written again from memory, so that play loses nothing."""
        self._disk.repair(lost, rewritten=self._mark.chapter if self._chapter and self._mark else 0)
        self._unrepaired = ()
        if self._chapter and self._mark:
            self._mark = Bookmark(self._mark.chapter, self._mark.evening)
            self._steps, self._chapter = [*self._chapter, *self._steps], []
        self._repaired = True

    def _load(self, db: sqlite3.Connection) -> None:
        journal, self._unread = Journal(db), set_aside.unread_reports(self.file.parent)
        chapter = journal.resume()
        self.choices, self.waiting_rules = LandlordSettings.read(db), WaitingRules.read(db)
        self.school = bytes(notes.read(db, notes.SCHOOL, msgspec.Raw) or b"{}")
        self.regulars, self._mark = journal.regulars(), journal.mark
        self._evening = chapter.closing if chapter else Evening()
        self._chapter = chapter.steps if chapter else []

    def _reload(self, steps: Iterable[Step] = (), *, replaced: bool = False) -> None:
        records = (Record(s.move, tuple(play(s.before, s.move)[1]), s.after) for s in steps)
        with self._handing_over:
            earlier = self._reloaded or Reloaded(self._evening)
            self._edition, self.changes = self._edition + 1, self.changes + 1
            if replaced:
                self._edition_replaced = self._edition
            self._load(self._disk.connection())
            self._reloaded = Reloaded(
                self._evening, (*earlier.records, *records), earlier.replaced or replaced
            )

    def _sum_up(self) -> None:
        """After an amendment, so that the league's page stays quick."""
        with suppress(*FAULTS):
            if (journal := self._journal()).mark:
                with journal.db:
                    standings.sum_up(journal.db, before=journal.mark.evening)
            self._disk.empty_the_log()

    def _fail(self, error: Exception) -> None:
        self._disk.disconnect()
        if self.trouble != (trouble := words.not_saving(_cause(error))):
            log.warning(trouble)
        start = self._steps[0].before if self._steps else self._evening
        played = tuple((step.move, step.made_at) for step in self._steps)
        self.held = HeldMoves(self._mark, start, played, dict(self._notes), bool(self._unrepaired))
        self.trouble = trouble


def open_journal(folder: Path) -> tuple[JournalWriter, Evening | None]:
    """For writing, with the evening to resume, if there is one."""
    if any(os.path.isfile(path) for path in (folder, *folder.parents)):  # noqa: PTH113 (never raises)
        raise BadInputError(f"{folder}: the data goes in a folder, and there is a file in the way")
    writer = JournalWriter(folder)
    try:
        return writer, writer.resume()
    except InUseError as error:
        writer.close()
        raise BadInputError(str(error)) from error


def _cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).removeprefix("database or ").lower()
