"""Puts the pages together."""

import sqlite3
from pathlib import Path

from flask import Flask, Response, render_template, request, send_from_directory
from flask_limiter import RateLimitExceeded
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from spoof_table.screen.drawing import theme
from spoof_table.sheets import figures
from spoof_table.store.backups import archive
from spoof_table.store.journal import schema
from spoof_table.store.journal.chapters import UnplayableError
from spoof_table.web.landlord import amendments, back_up_and_restore, home, settings, sign_in, wifi
from spoof_table.web.landlord.pin import Pin
from spoof_table.web.organiser import desk, onlookers
from spoof_table.web.player import door, night, pages
from spoof_table.web.server import repeats, security
from spoof_table.web.server.guest_pass import GuestPass
from spoof_table.web.site import Site, signed_in, site
from spoof_table.web.table_api import TableApi
from spoof_table.words import rules as rule_words
from spoof_table.words import schools as championship_words
from spoof_table.words import screen as words

_FONTS = Path(theme.__file__).with_name("fonts")
_A_DAY_S = 86_400
_PLAINLY = {
    404: "there is no such page",
    413: f"that is too big to send; a file can be up to {archive.MOST_BYTES // 10**6} MB",
    429: "too many tries; wait a while, and try again",
}


def create_app(api: TableApi, folder: Path) -> Flask:
    app = Flask(__name__)
    app.extensions["site"] = Site(api, folder, Pin(folder), GuestPass(folder))
    app.jinja_env.globals.update(api=api, signed_in=signed_in, theme=theme, figures=figures)
    app.jinja_env.globals.update(words=words, rule_words=rule_words, billing=championship_words)
    app.jinja_env.filters["name_in"] = lambda player, night: night.names[player]
    security.guard(app)
    repeats.answer_once(app)
    security.report_visits(app)
    for_guests = (door, pages, night, onlookers, sign_in)
    for part in (*for_guests, home, wifi, settings, amendments, back_up_and_restore, desk):
        app.register_blueprint(part.pages)

    @app.get("/fonts/<name>")
    def font(name: str) -> Response:
        return send_from_directory(_FONTS, name, max_age=_A_DAY_S)

    @app.get("/pictures/<name>.svg")
    def picture(name: str) -> Response:
        return send_from_directory(_FONTS.with_name("pictures"), f"{name}.svg", max_age=_A_DAY_S)

    for kind in (HTTPException, ValueError, LookupError, sqlite3.Error, OSError):
        app.register_error_handler(kind, _sorry)
    return app


def _sorry(error: Exception) -> tuple[str, int]:
    match error:
        case CSRFError():
            why, status = "that form is out of date; go back, reload it, and send it again", 400
        case HTTPException(code=413) if request.path.startswith("/landlord") and not signed_in():
            return sign_in.ask_for_pin()
        case RateLimitExceeded() if error.limit.error_message:
            why, status = str(error.description), 429
        case HTTPException(code=int(status)):
            why = _PLAINLY.get(status, error.name)
        case UnplayableError():
            why, status = str(error), 404
        case sqlite3.Error() if schema.may_be_damage(error):
            site().api.check_journal()
            why, status = "the journal is damaged, and is being repaired; try again shortly", 503
        case sqlite3.Error() | OSError():
            cause = getattr(error, "strerror", error)
            why, status = f"the table's disk is in trouble ({cause}); see Health", 503
        case _:
            why, status = str(error), 404 if isinstance(error, LookupError) else 400
    return render_template("sorry.html", why=words.sentence(why)), status
