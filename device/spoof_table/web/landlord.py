"""The pages behind the PIN."""

import sqlite3
from contextlib import suppress
from dataclasses import replace
from datetime import date, time
from tempfile import TemporaryFile
from uuid import uuid4

from flask import Blueprint, render_template, request, send_file
from werkzeug import Response

from spoof_table.rules.house import PRESETS, RULES, House
from spoof_table.store import history
from spoof_table.store.backup import unpack_backup, write_backup
from spoof_table.store.landlord_settings import LOUDEST
from spoof_table.text.spelling import quoted, tidy_name
from spoof_table.web import sign_in
from spoof_table.web.security import MOST_UPLOAD_BYTES
from spoof_table.web.site import be_sure, done, signed_in, site, whole_number

MOST_DARES = 100

pages = Blueprint("landlord", __name__, url_prefix="/landlord")


@pages.before_request
def keep_out() -> tuple[str, int] | None:
    return None if signed_in() else sign_in.ask_for_pin()


@pages.get("")
def home() -> str:
    people = {}
    # The health of the parts matters most on the day that the journal cannot be read.
    with suppress(sqlite3.Error), site().reading() as db:
        people = history.people(db)
    return render_template(
        "landlord.html",
        findings=site().api.findings(),
        now=site().api.in_force(),
        people=people,
        settings=RULES,
        loudest=LOUDEST,
        upload_mb=MOST_UPLOAD_BYTES // 10**6,
    )


def _choose(message: str, **changes: object) -> Response:
    api = site().api
    api.choose(replace(api.in_force().choices, **changes))  # type: ignore[arg-type]
    return done(message, ".home")


@pages.post("/rules")
def rules() -> Response:
    form, house = request.form, site().api.in_force().house
    if form.get("from_file"):
        return _choose("back to the rules in the settings file", house=None)
    if form.get("preset") in PRESETS:
        house = house.set("preset", form["preset"])
    else:
        house = House()
        for setting in filter(form.get, RULES):
            house = house.set(setting, form[setting])
        if own := form.get("own_forfeit", "").strip():
            house = house.set("forfeit", own)
    return _choose("saved: those rules start with the next game", house=house)


@pages.post("/dares")
def dares() -> Response:
    lines = [line for line in request.form.get("dares", "").splitlines() if line.strip()]
    if len(lines) > MOST_DARES:
        raise ValueError(f"there is room for {MOST_DARES} dares, not {len(lines)}")
    return _choose("dares saved", dares=tuple(map(_dare, lines)))


def _dare(line: str) -> str:
    try:
        return House().set("forfeit", line).forfeit
    except ValueError as error:
        raise ValueError(f"{quoted(line)}: a {error}") from error


@pages.post("/sound")
def sound() -> Response:
    start, end = (request.form.get(field, "") for field in ("quiet_from", "quiet_until"))
    quiet = (_time(start), _time(end)) if start or end else None
    return _choose("sound saved", volume=whole_number("volume", 0, LOUDEST), quiet_hours=quiet)


def _time(written: str) -> time:
    try:
        return time.fromisoformat(written).replace(tzinfo=None)
    except ValueError:
        raise ValueError("quiet hours need two times, such as 22:30 and 11:00") from None


@pages.post("/rename")
def rename() -> Response:
    site().api.rename(whole_number("person"), tidy_name(request.form.get("name", "")))
    return done("renamed", ".home")


@pages.post("/merge")
def merge() -> Response:
    be_sure()
    site().api.merge(whole_number("person"), whole_number("into"))
    return done("merged", ".home")


@pages.post("/erase")
def erase() -> Response:
    be_sure()
    site().api.erase(whole_number("person"))
    return done("erased", ".home")


@pages.post("/void")
def void() -> Response:
    be_sure()
    site().api.void(whole_number("game"))
    return done("that game is void", "public.games")


@pages.post("/season")
def season() -> Response:
    site().api.start_season(tidy_name(request.form.get("name", "")))
    return done("the new season starts with the next game", "public.league")


@pages.post("/pin")
def pin() -> Response:
    site().pin.set(request.form.get("new_pin", ""))
    sign_in.let_in()
    return done("the PIN is changed", ".home")


@pages.get("/backup")
def backup() -> Response:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_backup(site().journal, file)
    file.seek(0)
    name = f"spoof-{date.today()}.sqlite.gz"
    return send_file(file, "application/gzip", as_attachment=True, download_name=name)


@pages.post("/restore")
def restore() -> Response:
    be_sure()
    if not (upload := request.files.get("backup")):
        raise ValueError("choose a backup to restore")
    unpacked = site().folder / f"restoring-{uuid4().hex}"
    try:
        unpack_backup(upload.stream, unpacked)
        site().api.restore(unpacked)
    finally:
        unpacked.unlink(missing_ok=True)
    return done("restored; what was there before is kept on the table's card", ".home")


@pages.post("/shut-down")
def shut_down() -> str:
    be_sure()
    page = render_template("goodnight.html")
    site().api.shut_down()
    return page
