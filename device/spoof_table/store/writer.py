"""Looks after the journal on a thread of its own, so that no fault of the disk stops play."""

import fcntl
import logging
import sqlite3
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.store import schema
from spoof_table.store.chapters import Step
from spoof_table.store.journal import Journal
from spoof_table.values.records import Record
from spoof_table.words import screen as words

MOST_UNSAVED = 5000  # moves held back for a disk that may recover: about ten evenings
Done = TypeVar("Done")

log = logging.getLogger(__name__)


class InUseError(Exception):
    """Another table is keeping its journal in this folder."""


class JournalWriter:
    def __init__(self, folder: Path) -> None:
        self.file = folder / schema.FILE_NAME
        self.trouble: str | None = None  # why moves are not being saved
        self.set_aside: Path | None = None  # where a damaged journal went
        self.regulars: tuple[str, ...] = ()
        self._journal: Journal | None = None
        self._evening = Evening()
        self._chapter: list[Step] = []  # the one under way, to begin another journal with
        self._unsaved: list[Step] = []
        self._held = ExitStack()
        self._locked = False
        self._thread = ThreadPoolExecutor(1, "writer")

    def resume(self) -> Evening | None:
        """The stored evening, if anybody was still at the table. Raises `InUseError`."""
        self._attempt(self._resume)
        return self._evening if self._evening.present else None

    def store(self, records: Iterable[Record]) -> Future[None]:
        """Done when the moves are on the disk, or else `trouble` says why they are not."""
        return self._thread.submit(self._store, list(records))

    def do(self, job: Callable[[Journal], Done]) -> Done:
        """In its turn among the moves. Raises `ValueError`, with the reason, if it cannot be."""
        try:
            return self._thread.submit(self._do, job).result()
        except (sqlite3.Error, OSError, InUseError) as error:
            raise ValueError(f"that could not be saved: {_cause(error)}") from error

    def later(self, job: Callable[[Journal], None]) -> Future[None]:
        """In its turn among the moves, with nobody waiting. `trouble` says if it failed."""
        return self._thread.submit(self._attempt, job)

    def swap_in(self, backup: Path) -> Path:
        """Go on in another journal. Returns where the old one is kept."""

        def swap(old: Journal) -> Path:
            under_way = None
            with suppress(sqlite3.Error):  # which may be the reason for restoring
                under_way = old.last_page
            kept = self._put_away("replaced")
            backup.rename(self.file)
            # A backup made during this game already has it, and it must not count twice.
            if under_way and (new := self._open()).last_page == under_way:
                new.rewrite(*under_way[:2])
            return kept

        kept = self.do(swap)
        self.store(()).result()
        return kept

    def close(self) -> None:
        self._thread.shutdown()
        if self._journal:
            self._journal.close()
        self._held.close()

    def _resume(self, journal: Journal) -> None:
        if chapter := journal.resume():
            self._evening, self._chapter = chapter.closing, chapter.steps

    def _do(self, job: Callable[[Journal], Done]) -> Done:
        done = job(self._open())
        self.regulars = self._open().regulars()  # the job may have swapped it for another
        return done

    def _store(self, records: list[Record]) -> None:
        for record in records:
            if not record.move:
                continue
            step = Step(self._evening, record.move, record.evening)
            if step.opens_a_chapter:
                self._chapter = []
                if len(self._unsaved) > MOST_UNSAVED:
                    self._unsaved = []
                    if self._journal:
                        self._journal.skip()
            self._evening = record.evening
            self._chapter.append(step)
            self._unsaved.append(step)
        try:
            self._attempt(self._write)
        except InUseError as error:
            self._fail(error)

    def _write(self, journal: Journal) -> None:
        journal.write(self._unsaved)
        written, self._unsaved = self._unsaved, []
        if any(isinstance(step.move, moves.Sit | moves.Name) for step in written):
            self.regulars = journal.regulars()

    def _attempt(self, job: Callable[[Journal], None]) -> None:
        try:
            try:
                job(self._open())
            except sqlite3.Error as error:
                if not schema.is_damage(error):
                    raise
                self.set_aside = self._put_away("damaged")
                log.warning("the journal is damaged (%s), and is kept as %s", error, self.set_aside)
                job(self._open())
        except (sqlite3.Error, OSError) as error:
            self._fail(error)
        else:
            self.trouble = None

    def _fail(self, error: Exception) -> None:
        if self.trouble != (trouble := words.not_saving(_cause(error))):
            log.warning(trouble)
        self.trouble = trouble

    def _open(self) -> Journal:
        if not self._journal:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self._lock()
            self._journal = Journal(self.file)
            self.regulars = self._journal.regulars()
        return self._journal

    def _lock(self) -> None:
        if self._locked:
            return
        with ExitStack() as trying:
            lock = trying.enter_context(self.file.with_name("lock").open("a"))
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InUseError(f"another table is using {self.file.parent}") from None
            self._held, self._locked = trying.pop_all(), True

    def _put_away(self, why: str) -> Path:
        """Moves the journal and its log to a folder of their own, with nothing lost."""
        folder = next(f for n in count(1) if not (f := self.file.with_name(f"{why}-{n}")).exists())
        folder.mkdir()
        if self._journal:
            self._journal.close()
            self._journal = None
        # The log goes first: left behind, it would be applied to the next journal.
        for part in sorted(self.file.parent.glob(f"{self.file.name}*"), reverse=True):
            part.rename(folder / part.name)
        self._unsaved = list(self._chapter)
        return folder


def _cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).removeprefix("database or ").lower()
