"""Checks the whole journal and backs it up, at quiet times and off the table's threads."""

import logging
import math
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress

from spoof_table.store.backups.restore_points import mark_of
from spoof_table.store.journal import schema
from spoof_table.store.journal.file import is_small
from spoof_table.store.journal.writer import FAULTS, JournalWriter
from spoof_table.store.repair import damage

RETRY_S = 2.0  # of writes that the disk has refused
AFTER_START_S = 60.0
QUIET_S = 600.0  # since the last change
_STEPS_BETWEEN_LOOKS = 100_000  # of SQLite's, at whether the table is stopping

log = logging.getLogger(__name__)


class Upkeep:
    """Decides when held moves are tried again, and when the journal is checked and backed up."""

    def __init__(self, writer: JournalWriter) -> None:
        self._writer, self._changes = writer, writer.changes
        self._thread = ThreadPoolExecutor(1, "upkeep")
        self._retry: Future[None] | None = None
        self._checking: Future[None] | None = None
        self._retry_at, self._stopping = 0.0, False
        self._wait_s, self._since = AFTER_START_S, 0.0
        with suppress(OSError):
            if not writer.trouble and is_small(writer.file):
                self.check_and_back_up()
                self._wait_s = math.inf
            elif not writer.trouble:
                self._thread.submit(self._take_in_old_copies)

    def turn(self, now: float) -> None:
        writer = self._writer
        if writer.trouble and now >= self._retry_at and (not self._retry or self._retry.done()):
            self._retry, self._retry_at = writer.try_again(), now + RETRY_S
        if writer.changes != self._changes and self._wait_s > AFTER_START_S:
            self._changes, self._wait_s, self._since = writer.changes, QUIET_S, now
        if now - self._since >= self._wait_s and not writer.trouble:
            self._wait_s = math.inf
            self.soon()

    def soon(self) -> Future[None]:
        if not self._checking or self._checking.done():
            self._checking = self._thread.submit(self.check_and_back_up)
        return self._checking

    def check_and_back_up(self) -> None:
        writer = self._writer
        self._take_in_old_copies()
        try:
            with writer.points.lock:
                if not self._back_up_if_sound() and not self._stopping:
                    writer.repair()
        except (*FAULTS, ValueError) as error:
            log.warning("the journal was not backed up: %s", error)

    def close(self) -> None:
        self._stopping = True
        self._thread.shutdown(cancel_futures=True)

    def _take_in_old_copies(self) -> None:
        with self._writer.points.lock, suppress(*FAULTS):  # they are left for the next time
            self._writer.points.take_in_old_copies()

    def _back_up_if_sound(self) -> bool:
        with damage.unless_damaged(), closing(schema.open_to_read(self._writer.file)) as db:
            db.set_progress_handler(lambda: self._stopping, _STEPS_BETWEEN_LOOKS)
            if damage.is_sound(db):
                if mark_of(db) != mark_of(schema.in_memory()):  # or there is nothing to keep
                    self._writer.points.back_up(db)
                return True
        return False
