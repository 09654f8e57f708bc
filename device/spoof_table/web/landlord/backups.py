"""Making a backup, looking one over, restoring it, and undoing that."""

import sqlite3
from contextlib import closing, suppress
from datetime import date
from io import BytesIO
from pathlib import Path
from typing import IO

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from werkzeug import Response

from spoof_table.store.backups import archive
from spoof_table.store.backups.copies import REPLACED, SCRATCH, Copies, day_of
from spoof_table.store.backups.summary import JournalSummary
from spoof_table.store.journal import held_moves, schema
from spoof_table.store.league import standings
from spoof_table.web.landlord import home
from spoof_table.web.landlord.comparison import compared, what_would_go
from spoof_table.web.site import be_sure, done, site

pages = Blueprint("backups", __name__, url_prefix="/landlord")
pages.before_request(home.keep_out)


@pages.app_template_global()
def kept_copies() -> tuple[dict[str, date], str, bool, int]:
    copies = Copies(site().folder)
    automatic = {file.name: day_of(file) for file in copies.backups()}
    most_mb = archive.MOST_BYTES // 10**6
    return automatic, copies.last_replaced(), copies.last_restore_is_undone(), most_mb


@pages.get("/backup")
def download() -> Response:
    copy = held_moves.sound_copy(site().journal, site().api.held)
    if damaged := bool(copy.lost):
        site().api.check_journal()
    with closing(copy.db) as db:
        file = BytesIO(archive.backup_of(db))
    name = f"spoof-{date.today()}{'-repaired' * damaged}.sqlite.gz"
    return send_file(file, "application/gzip", as_attachment=True, download_name=name)


@pages.post("/look-over")
def look_over() -> str:
    """Of an upload or an automatic backup, which is kept until the landlord has decided."""
    if automatic := request.form.get("automatic"):
        with _one_of(Copies(site().folder).backups(), automatic).open("rb") as packed:
            file, lost = _unpacked(packed)
    else:
        file, lost = _unpacked(_upload())
    return _comparison("restore.html", file, lost=lost, looked_over=file.name)


@pages.post("/restore")
def restore() -> Response:
    be_sure()
    _restore(_one_of([*site().folder.glob(f"{SCRATCH}-*")], request.form.get("looked_over", "")))
    return done("restored", ".before_the_restore")


@pages.get("/undo-restore")
def before_the_restore() -> str:
    copies = Copies(site().folder)
    if not (kept := copies.last_replaced()):
        raise LookupError("there has been no restore to undo")
    return _comparison(
        "undo_restore.html",
        copies.folder / kept / schema.FILE_NAME,
        replaced=kept,
        undone=copies.last_restore_is_undone(),
        games=_games_now(),
    )


@pages.post("/undo-restore")
def undo_restore() -> Response:
    copies = Copies(site().folder)
    kept = _one_of(copies.set_aside(REPLACED)[:1], request.form.get("replaced", ""))
    if request.form.get("games_then") != _games_now():
        flash(
            "Games have been played since that page was drawn. See what will go, and press again."
        )
        return redirect(url_for(".before_the_restore"), 303)
    redoing = copies.last_restore_is_undone()
    with closing(held_moves.sound_copy(kept / schema.FILE_NAME, lambda: None).db) as db:
        archive.save(db, file := copies.scratch())
    _restore(file)
    if redoing:
        return done("restored again", ".before_the_restore")
    copies.mark_as_undone()
    return done("everything is back as it was before that restore", "landlord.home")


def _games_now() -> str:
    with suppress(sqlite3.Error), site().reading() as db:
        return str(standings.read_league(db, standings.ALL_TIME).games)
    return ""


def _upload() -> IO[bytes]:
    if not (upload := request.files.get("backup")):
        raise ValueError("choose a backup to restore")
    return upload.stream


def _unpacked(packed: IO[bytes]) -> tuple[Path, tuple[str, ...]]:
    file = Copies(site().folder).scratch()
    return file, archive.unpack_to_restore(packed, file)


def _one_of(paths: list[Path], name: str) -> Path:
    if not (found := [path for path in paths if path.name == name]):
        raise ValueError("that copy is no longer there; start again from the Landlord page")
    return found[0]


def _restore(file: Path) -> None:
    try:
        site().api.restore(file)
    finally:
        archive.remove(file)


def _comparison(template: str, other: Path, **values: object) -> str:
    now = None
    with suppress(sqlite3.Error), site().reading() as db:  # which may be why it is being restored
        now = JournalSummary.of(db)
    with closing(schema.open_to_read(other)) as db:
        then = JournalSummary.of(db)
    going = what_would_go(now, then) if now else ["Whatever can still be read of today's records."]
    return render_template(template, rows=compared(now, then), going=going, **values)
