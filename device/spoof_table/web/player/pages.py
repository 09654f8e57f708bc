"""The pages for guests: the table, the league and past games."""

from contextlib import suppress
from datetime import date
from functools import partial
from random import Random

from flask import Blueprint, render_template, request
from werkzeug import Response

from spoof_table.referee.referee import Referee
from spoof_table.sheets import writing
from spoof_table.store.league import history, names
from spoof_table.store.league.standings import League, game_numbers, read_league, seasons
from spoof_table.store.league.transcript import transcript
from spoof_table.text.spelling import quoted
from spoof_table.view.build import view_of
from spoof_table.web.site import download, site, whole_number
from spoof_table.words import commentary

_MOST_LETTERS = 80
_YEARS = range(1970, 3000)

pages = Blueprint("public", __name__)


@pages.get("/")
def table() -> str:
    return render_template("table.html", view=site().api.view())


@pages.get("/screen")
def screen() -> str:
    return render_template("screen.html", view=site().api.view())


@pages.get("/play")
@pages.get("/join/<code>")
def play(code: str = "") -> str:
    """The door has looked at the code."""
    return render_template("play.html", view=site().api.view())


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
    return download(writing.as_csv(writing.league_rows(_league())), "text/csv", "spoof-league.csv")


@pages.get("/games")
def games() -> str:
    name, day = request.args.get("name", "").strip()[:_MOST_LETTERS], _day()
    before = whole_number("before") if "before" in request.args else None
    with site().reading() as db:
        past, people = history.past_games(db, before, name, day), names.people(db)
        numbers = game_numbers(db, (game.id for game in past))
    if any(game.newly_damaged for game in past):
        site().api.check_journal()
    more = len(past) == history.GAMES_A_PAGE
    return render_template(
        "games.html", games=past, numbers=numbers, more=more, people=people, name=name, day=day
    )


def _day() -> date | None:
    if not (written := request.args.get("date", "").strip()):
        return None
    with suppress(ValueError):
        if (day := date.fromisoformat(written)).year in _YEARS:
            return day
    raise ValueError(f"write the date as 2026-12-31, not {quoted(written)}")


def _past_game(game: int) -> tuple[history.PastGame, int]:
    with site().reading() as db:
        past = history.past_game(db, game)
        number = game_numbers(db, [game])[game]
    if past.newly_damaged:
        site().api.check_journal()
    return past, number


@pages.get("/games/<int:game>")
def game(game: int) -> str:
    past, number = _past_game(game)
    page = partial(render_template, "game.html", game=game, number=number, past=past)
    if not (chapter := past.chapter):
        return page()
    records = [r for r in chapter.records if r.happenings or r.evening.game]
    step = whole_number("step", 1, len(records)) if "step" in request.args else 1
    evening = records[step - 1].evening
    referee = Referee(max(evening.seat_of.values()), evening.house, Random(0), resumed=evening)
    said = [[line for h in r.happenings for line in commentary.say(h, r.evening)] for r in records]
    return page(step=step, said=said, view=view_of(referee))


@pages.get("/games/<int:game>.spoof")
def script(game: int) -> Response:
    past, number = _past_game(game)
    if not past.chapter:
        raise LookupError(f"the moves of game {number} were lost")
    return download(transcript(past.chapter).encode(), "text/plain", f"game-{number}.spoof")
