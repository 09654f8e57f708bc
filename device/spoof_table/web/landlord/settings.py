"""The landlord's rules, dares and sound. Each form changes only what is on it."""

from collections.abc import Mapping
from datetime import time

from flask import Blueprint, request
from werkzeug import Response

from spoof_table.rules.house import PRESETS, RULES, House
from spoof_table.store.league import amend
from spoof_table.text.spelling import quoted
from spoof_table.values.machine import LOUDEST
from spoof_table.web.site import be_sure, done, site, whole_number

MOST_DARES = 100

pages = Blueprint("choices", __name__, url_prefix="/landlord")


@pages.post("/end-match")
def end_match() -> Response:
    be_sure()
    site().api.amend(amend.end_match_for_waiting_rules)
    return done("the new rules start with the next game, in a new match", "landlord.home")


@pages.post("/rules")
def rules() -> Response:
    return done(site().api.choose_rules(_house(request.form)), "landlord.home")


def _house(form: Mapping[str, str]) -> House | None:
    if form.get("from_file"):
        return None
    if form.get("preset") in PRESETS:
        return site().api.in_force().usual.set("preset", form["preset"])
    house = House()
    for setting in filter(form.get, RULES):
        house = house.set(setting, form[setting])
    return house.set("forfeit", own) if (own := form.get("own_forfeit", "").strip()) else house


@pages.post("/dares")
def dares() -> Response:
    lines = [line for line in request.form.get("dares", "").splitlines() if line.strip()]
    if len(lines) > MOST_DARES:
        raise ValueError(f"there is room for {MOST_DARES} dares, not {len(lines)}")
    site().api.amend(amend.choose, {"dares": tuple(map(_dare, lines))})
    return done("dares saved", "landlord.home")


def _dare(line: str) -> str:
    try:
        return House().set("forfeit", line).forfeit
    except ValueError as error:
        raise ValueError(f"{quoted(line)}: a {error}") from error


@pages.post("/sound")
def sound() -> Response:
    start, end = (request.form.get(field, "") for field in ("quiet_from", "quiet_until"))
    quiet = (_time(start), _time(end)) if start or end else None
    api, volume = site().api, whole_number("volume", 0, LOUDEST)
    chosen, found = api.in_force().choices.speaker, api.speakers().names
    speaker = request.form.get("speaker", chosen)
    if speaker not in ("", chosen, *found):
        raise ValueError(f"there is no speaker called {quoted(speaker)}; it may be unplugged")
    api.amend(amend.choose, {"volume": volume, "quiet_hours": quiet, "speaker": speaker})
    if not request.form.get("test"):
        return done("sound saved", "landlord.home")
    api.play_test_sound()
    said = "a tune is playing" if volume else "the volume is at nothing, so there is no tune"
    if not found:
        said = "the table has found no speaker, so there is no tune"
    return done(f"sound saved, and {said}", "landlord.home", open="sound", _anchor="sound")


def _time(written: str) -> time:
    try:
        return time.fromisoformat(written).replace(tzinfo=None)
    except ValueError:
        raise ValueError("quiet hours need two times, such as 22:30 and 11:00") from None
