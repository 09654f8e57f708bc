"""The pages for anyone: the table, the league and past games."""

import time
from functools import lru_cache
from io import BytesIO
from random import Random

from flask import Blueprint, render_template, request, send_file
from werkzeug import Response

from spoof_table.rules import moves
from spoof_table.sheets import writing
from spoof_table.store import history
from spoof_table.store.chapters import Chapter, read_chapter
from spoof_table.store.league import League, read_league, seasons
from spoof_table.store.transcript import transcript
from spoof_table.table.referee import Referee
from spoof_table.text.spelling import tidy_name
from spoof_table.values.view import View
from spoof_table.view.build import view_of
from spoof_table.web.security import limiter
from spoof_table.web.site import Site, done, site, whole_number
from spoof_table.words import commentary

LOOKS_A_SECOND = 5  # at the table, however many phones are watching
NAMES = "10 per minute"
_LAST_GAME = 10**12

pages = Blueprint("public", __name__)


@lru_cache(maxsize=1)
def _view_at(looking: Site, _moment: int) -> View:
    return looking.api.view()


def _view() -> View:
    return _view_at(site(), int(time.monotonic() * LOOKS_A_SECOND))


@pages.get("/")
def table() -> str:
    return render_template("table.html", view=_view())


@pages.get("/screen")
def screen() -> str:
    return render_template("screen.html", view=_view())


@pages.get("/live")
def live() -> str:
    return render_template("live.html", view=_view())


@pages.post("/name")
@limiter.limit(NAMES)
def name() -> Response:
    seat, wanted = whole_number("seat", 1, len(_view().seats)), request.form.get("name", "")
    site().api.claim(seat, tidy_name(wanted))
    return done(f"now press OK at seat {seat}", ".table")


def _league() -> League:
    with site().reading() as db:
        return read_league(db, whole_number("season", 0) if "season" in request.args else None)


@pages.get("/league")
def league() -> str:
    with site().reading() as db:
        titles = seasons(db)
    standings = _league()
    return render_template(
        "league.html", league=standings, rows=writing.league_rows(standings), seasons=titles
    )


@pages.get("/league.csv")
def league_csv() -> Response:
    csv = BytesIO(writing.as_csv(writing.league_rows(_league())))
    return send_file(csv, "text/csv", as_attachment=True, download_name="spoof-league.csv")


@pages.get("/games")
def games() -> str:
    with site().reading() as db:
        past = history.past_games(db, whole_number("before") if "before" in request.args else None)
    return render_template("games.html", games=past, more=len(past) == history.GAMES_A_PAGE)


def _chapter(game: int) -> Chapter:
    with site().reading() as db:
        chapter = read_chapter(db, min(game, _LAST_GAME))
    if not isinstance(chapter.records[0].move, moves.Start):
        raise LookupError(f"there is no game {game}")
    return chapter


@pages.get("/games/<int:game>")
def game(game: int) -> str:
    records = [r for r in _chapter(game).records if r.happenings or r.evening.game]
    step = whole_number("step", 1, len(records)) if "step" in request.args else 1
    evening = records[step - 1].evening
    referee = Referee(max(evening.seat_of.values()), evening.house, Random(0), resumed=evening)
    said = [[line for h in r.happenings for line in commentary.say(h, r.evening)] for r in records]
    return render_template("game.html", game=game, step=step, said=said, view=view_of(referee))


@pages.get("/games/<int:game>.spoof")
def script(game: int) -> Response:
    text = BytesIO(transcript(_chapter(game)).encode())
    return send_file(text, "text/plain", as_attachment=True, download_name=f"game-{game}.spoof")
