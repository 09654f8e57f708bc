"""The landlord's changes to names, games and seasons, and the undoing of them."""

import sqlite3
from contextlib import suppress

from flask import Blueprint, request
from werkzeug import Response

from spoof_table.store.league import amend, names, standings
from spoof_table.text.spelling import tidy_name
from spoof_table.web.site import be_sure, done, site, whole_number

pages = Blueprint("amendments", __name__, url_prefix="/landlord")


@pages.before_request
def refuse_a_form_from_before_a_restore() -> None:
    if request.form.get("drawn_after") != site().api.last_replaced():
        raise ValueError(
            "that page is from before a restore or a restart; reload it, and choose again"
        )


@pages.app_template_global()
def names_and_seasons() -> tuple[dict[int, str], list[tuple[int, str, str]], list[tuple[int, str]]]:
    # The rest of the landlord's page matters most on the day that the journal cannot be read.
    with suppress(sqlite3.Error), site().reading() as db:
        return names.people(db), names.merges(db), [*standings.seasons(db).items()]
    return {}, [], []


@pages.post("/rename")
def rename() -> Response:
    site().api.amend(amend.rename, whole_number("person"), tidy_name(request.form.get("name", "")))
    return done("renamed", "landlord.home")


@pages.post("/merge")
def merge() -> Response:
    be_sure()
    site().api.amend(amend.merge, whole_number("person"), whole_number("into"))
    return done("merged; that can be undone under Names", "landlord.home")


@pages.post("/undo-merge")
def undo_merge() -> Response:
    site().api.amend(amend.undo_merge, whole_number("person"))
    return done("they are two people again, each with their own games", "landlord.home")


@pages.post("/erase")
def erase() -> Response:
    be_sure()
    with site().reading() as db:
        name = names.name_of(db, person := whole_number("person"))
    site().api.erase(person)
    return done(f"erased {name}, from the league and the table's own backups", "landlord.home")


@pages.post("/void")
def void() -> Response:
    be_sure()
    follows = site().api.void(whole_number("game"))
    return done(" ".join(("that game is void.", *follows)), "public.games")


@pages.post("/undo-void")
def undo_void() -> Response:
    follows = site().api.undo_void(whole_number("game"))
    return done(" ".join(("that game counts again.", *follows)), "public.games")


@pages.post("/season")
def season() -> Response:
    site().api.amend(amend.start_season, tidy_name(request.form.get("name", "")))
    return done("the new season starts with the next game", "public.league")


@pages.post("/undo-season")
def undo_season() -> Response:
    site().api.amend(amend.undo_season, whole_number("season"))
    return done("that season is undone, and its games are in the one before", "public.league")
