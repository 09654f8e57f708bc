"""Damaged journals, each kept whole in a folder with the report of its repair."""

import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from spoof_table.store.journal.schema import FILE_NAME
from spoof_table.text.files import sync, write_whole

_UNREAD, _READ, _INCOMING = "unread.txt", "report.txt", "incoming"
LISTED = "listed"  # beside a journal that need not become a point to go back to, or has


def swap_in(folder: Path, mended: bytes, report: Iterable[str]) -> None:
    """The journal, which must be closed, is set aside, and the mended one takes its place."""
    kept = next(free for n in count(1) if not (free := folder / f"damaged-{n}").exists())
    try:
        write_whole(kept / _UNREAD, "".join(f"{line}\n" for line in report).encode())
        (kept / LISTED).touch()  # all that is left of it is in the mended one
        write_whole(kept / _INCOMING, mended)
    except OSError:
        shutil.rmtree(kept, ignore_errors=True)
        raise
    finish_any_swap(folder)


def finish_any_swap(folder: Path) -> None:
    """Once the new journal is beside the old one's place, a power cut only delays the swap."""
    for incoming in folder.glob(f"*/{_INCOMING}"):
        for part in folder.glob(f"{FILE_NAME}*"):
            part.rename(incoming.with_name(part.name))
        incoming.rename(folder / FILE_NAME)
        sync(folder)


def journals(folder: Path) -> list[Path]:
    """With those that a restore set aside, as it did until release 0.2.0."""
    return [*folder.glob(f"damaged-*/{FILE_NAME}"), *folder.glob(f"replaced-*/{FILE_NAME}")]


def rewrite(journal: Path, image: bytes) -> None:
    for log in journal.parent.glob(f"{FILE_NAME}-*"):
        log.unlink()
    write_whole(journal, image)


def unread_reports(folder: Path) -> tuple[str, ...]:
    """What damage has cost, until the landlord says that they have seen it."""
    lines = []
    for report in sorted(folder.glob(f"damaged-*/{_UNREAD}")):
        with suppress(OSError):
            lines += report.read_text("utf-8", "replace").splitlines()
    return tuple(dict.fromkeys(lines))


def mark_reports_read(folder: Path) -> None:
    for report in folder.glob(f"damaged-*/{_UNREAD}"):
        report.rename(report.with_name(_READ))


def erase_from_reports(folder: Path, spellings: Collection[str]) -> None:
    for report in folder.glob("damaged-*/*.txt"):
        text = report.read_text("utf-8", "replace")
        for name in spellings:
            text = text.replace(f"'{name}'", "erased")
        write_whole(report, text.encode())
