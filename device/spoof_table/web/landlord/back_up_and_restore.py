"""Downloading a backup, and looking one over before it is restored."""

import sqlite3
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from uuid import uuid4

from flask import Blueprint, flash, render_template, request
from werkzeug import Response

from spoof_table.store.backups import archive
from spoof_table.store.backups.comparison import Contents, changes
from spoof_table.store.backups.restore_points import UPLOADED, RestorePoints, mark_of
from spoof_table.store.journal import held_moves, schema
from spoof_table.store.league import standings
from spoof_table.web.site import be_sure, done, download, site

pages = Blueprint("backups", __name__, url_prefix="/landlord")


@pages.get("/backups")
def points() -> str:
    now = None
    with suppress(sqlite3.Error), site().reading() as db:  # which may be why one is wanted
        now = mark_of(db)
    listed, most_mb = RestorePoints(site().folder).listed(), archive.MOST_BYTES // 10**6
    return render_template("landlord/backups.html", points=listed, now=now, most_mb=most_mb)


@pages.get("/backup")
def back_up() -> Response:
    copy = held_moves.sound_copy(site().journal, site().api.held)
    if damaged := bool(copy.lost):
        site().api.check_journal()
    with closing(copy.db) as db:
        archive.keep_sealed_hands_out(db)
        packed, too_big = archive.packed(db), len(db.serialize()) > archive.MOST_UNPACKED_BYTES
    if too_big or len(packed) > archive.MOST_BYTES:
        raise ValueError(f"it is too big for this page to take back; copy {schema.FILE_NAME}")
    name = f"spoof-{date.today()}{'-repaired' * damaged}.sqlite.gz"
    return download(packed, "application/gzip", name)


@pages.post("/look-over")
def upload() -> str:
    """It is kept until the landlord has decided, or uploads another."""
    if not (sent := request.files.get("backup")):
        raise ValueError("choose a backup to restore")
    for earlier in site().folder.glob(f"{UPLOADED}*"):
        earlier.unlink()
    file = site().folder / f"{UPLOADED}{uuid4().hex}"
    try:
        sent.save(file)
        return look_over(file.name)
    except (ValueError, OSError):
        file.unlink(missing_ok=True)
        raise


@pages.get("/backups/<backup>")
def look_over(backup: str) -> str:
    try:
        with _file_of(backup).open("rb") as file:
            copy = archive.unpacked(file)
    except (ValueError, schema.TooNewError) as error:
        raise ValueError(f"that file cannot be restored: {error}") from error
    now, seats = None, len(site().api.view().seats)
    with suppress(sqlite3.Error), site().reading() as db:
        now = Contents(db, seats)
    with closing(copy.db) as db:
        then = Contents(db, seats)
    return render_template(
        "landlord/restore.html",
        backup=backup,
        lost=copy.lost,
        changes=changes(now, then) if now else ["Whatever is left of today's records will go."],
        now=now.in_brief() if now else {},
        then=then.in_brief(),
        games_now=now.counted if now else "",
    )


@pages.post("/restore")
def restore() -> Response | str:
    be_sure()
    file, games_now = _file_of(backup := request.form.get("backup", "")), ""
    with suppress(sqlite3.Error), site().reading() as db:
        games_now = str(standings.read_league(db, standings.ALL_TIME).games)
    if request.form.get("games_now") != games_now:
        flash("Games have been played since that page was drawn. Look again before you restore.")
        return look_over(backup)
    return done("restored", ".points", before=site().api.restore(file))


def _file_of(backup: str) -> Path:
    """By the mark of one of the table's own, or the name of an upload."""
    files = {point.mark: point.file for point in RestorePoints(site().folder).listed()}
    files |= {file.name: file for file in site().folder.glob(f"{UPLOADED}*")}
    if backup not in files:
        raise LookupError("that backup is no longer there; choose again from the list")
    return files[backup]
