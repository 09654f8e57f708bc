"""The copies of the journal that the table keeps in its data folder."""

import gzip
import re
import shutil
import sqlite3
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from uuid import uuid4

from spoof_table.store.backups import archive
from spoof_table.store.journal import schema
from spoof_table.store.league import names
from spoof_table.store.repair import damage
from spoof_table.store.repair.salvage import Salvaged, salvage
from spoof_table.text.files import put_in_place, sync

BACKUPS_KEPT = REPLACED_KEPT = 5
REPLACED, DAMAGED, SCRATCH = "replaced", "damaged", "restoring"
_UNREAD, _READ = "unread.txt", "report.txt"
_INCOMING, _UNDONE = "incoming", "undone"


class Copies:
    """Automatic backups, journals that a restore replaced, and damaged ones with their reports."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.journal = folder, folder / schema.FILE_NAME
        self.lock = threading.RLock()  # held from reading the journal until its copy is in place

    def backups(self) -> list[Path]:
        """The latest first. They go by number, since the clock may be wrong."""
        return self._numbered("backup", r"-\d{4}-\d\d-\d\d\.sqlite\.gz")

    def set_aside(self, why: str) -> list[Path]:
        """Their folders, the latest first."""
        return self._numbered(why)

    def last_replaced(self) -> str:
        """The name of its folder, which is a new one after every restore."""
        return next((folder.name for folder in self.set_aside(REPLACED)), "")

    def mark_as_undone(self) -> None:
        """The journal that was last replaced had come from a restore, which is now undone."""
        (self.folder / self.last_replaced() / _UNDONE).touch()

    def last_restore_is_undone(self) -> bool:
        return (self.folder / self.last_replaced() / _UNDONE).exists()

    def scratch(self) -> Path:
        """For a backup that is being looked over. The next one clears it away."""
        self.clear_scratch()
        return self.folder / f"{SCRATCH}-{uuid4().hex}"

    def clear_scratch(self) -> None:
        for file in self.folder.glob(f"{SCRATCH}-*"):
            file.unlink(missing_ok=True)

    def back_up(self, db: sqlite3.Connection, *, keep_todays: bool = False) -> None:
        """Of a sound journal. It takes the place of the latest if that was made today."""
        earlier, today = self.backups(), f"-{date.today()}.sqlite.gz"
        again = earlier and earlier[0].name.endswith(today) and not keep_todays
        file = earlier[0] if again else self.folder / f"backup-{_next(earlier)}{today}"
        with self._working_file() as plain:
            archive.save(db, plain)
            self._pack(plain, file)
        for old in self.backups()[BACKUPS_KEPT:]:
            old.unlink()

    def salvage(self, *, rewritten: int = 0) -> Salvaged:
        """What is left of the journal, helped out by the latest backup."""
        with closing(schema.in_memory()) as latest:
            found = None
            with suppress(IndexError, *archive.UNREADABLE):
                # These two bytes ask for a log, which a database in memory cannot have.
                image = gzip.decompress(self.backups()[0].read_bytes())
                latest.deserialize(image[:18] + b"\1\1" + image[20:])
                found = schema.in_memory(latest)
            return salvage(self.journal, found, rewritten=rewritten)

    def swap_in(self, new: Path, why: str, report: Iterable[str] = ()) -> None:
        """The journal, which must be closed, is set aside whole, and this file takes its place."""
        kept = self.folder / f"{why}-{_next(self.set_aside(why))}"
        sync(new)
        kept.mkdir()
        try:
            if why == DAMAGED:
                (kept / _UNREAD).write_text("\n".join(report) + "\n", encoding="utf-8")
                sync(kept / _UNREAD)
            new.rename(kept / _INCOMING)
        except OSError:
            shutil.rmtree(kept, ignore_errors=True)
            raise
        sync(kept)
        self.finish_any_swap()
        for old in self.set_aside(REPLACED)[REPLACED_KEPT:]:
            shutil.rmtree(old, ignore_errors=True)

    def finish_any_swap(self) -> None:
        """Once the new journal is beside the old one's place, a power cut only delays the swap."""
        for incoming in self.folder.glob(f"*/{_INCOMING}"):
            for part in self.folder.glob(f"{schema.FILE_NAME}*"):
                part.rename(incoming.with_name(part.name))
            incoming.rename(self.journal)
            sync(self.folder)

    def unread_reports(self) -> tuple[str, ...]:
        """What damage has cost, until the landlord says that they have seen it."""
        lines = []
        for folder in self.set_aside(DAMAGED):
            with suppress(OSError):
                lines += (folder / _UNREAD).read_text("utf-8", "replace").splitlines()
        return tuple(dict.fromkeys(lines))

    def mark_reports_read(self) -> None:
        for report in self.folder.glob(f"{DAMAGED}-*/{_UNREAD}"):
            report.rename(report.with_name(_READ))

    def erase(self, spellings: Collection[str]) -> None:
        """From every copy. A damaged one is cut down to what can be read of it."""
        self.clear_scratch()
        for file in self.backups():
            with self._working_file() as plain:
                try:
                    with file.open("rb") as packed:
                        archive.unpack(packed, plain)
                except archive.UNREADABLE as error:
                    if archive.is_the_disks_fault(error):
                        raise
                    file.unlink()  # it can be neither restored nor cleared of the name
                    continue
                _erase_from(plain, spellings)
                self._pack(plain, file)
        for folder in (*self.set_aside(REPLACED), *self.set_aside(DAMAGED)):
            if (folder / schema.FILE_NAME).exists():
                _erase_from(folder / schema.FILE_NAME, spellings)
            for report in folder.glob("*.txt"):
                text = report.read_text("utf-8", "replace")
                for name in spellings:
                    text = text.replace(f"'{name}'", "erased")
                report.write_text(text, encoding="utf-8")

    def _numbered(self, stem: str, ending: str = "") -> list[Path]:
        found = self.folder.glob(f"{stem}-*")
        named = (f for f in found if re.fullmatch(rf"{stem}-\d+{ending}", f.name))
        return sorted(named, key=_number, reverse=True)

    @contextmanager
    def _working_file(self) -> Iterator[Path]:
        file = self.folder / "copying"
        try:
            yield file
        finally:
            archive.remove(file)
            file.with_suffix(".gz").unlink(missing_ok=True)

    def _pack(self, plain: Path, to: Path) -> None:
        part = plain.with_suffix(".gz")
        with plain.open("rb") as source, part.open("wb") as packed:
            archive.pack(source, packed)
        put_in_place(part, to)


def day_of(automatic_backup: Path) -> date:
    return date.fromisoformat(automatic_backup.name.split("-", 2)[2].partition(".")[0])


def _erase_from(file: Path, spellings: Collection[str]) -> None:
    try:
        sound = damage.file_is_sound(file)
    except schema.TooNewError:
        return
    if sound:
        with closing(schema.open_to_read(file)) as stored:
            db = schema.in_memory(stored)
    else:
        db = salvage(file, None).db
    with closing(db):
        with db:
            names.erase(db, spellings)
        names.leave_no_trace(db)
        archive.save(db, part := file.with_name("erasing"))
    for ending in ("-wal", "-shm"):
        file.with_name(file.name + ending).unlink(missing_ok=True)
    put_in_place(part, file)


def _number(path: Path) -> int:
    return int(path.name.split("-")[1])


def _next(latest_first: list[Path]) -> int:
    return _number(latest_first[0]) + 1 if latest_first else 1
