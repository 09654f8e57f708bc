"""How the last night went, as a page and as a picture to keep."""

import threading
from datetime import date
from functools import lru_cache
from io import BytesIO

from flask import Blueprint, render_template, send_file
from werkzeug import Response

from spoof_table.store.league.history import NIGHT_ENDS, past_game
from spoof_table.store.league.past import read_last_night
from spoof_table.values.moments import Recap
from spoof_table.view.past import Records
from spoof_table.web.site import site
from spoof_table.words import moments as words

pages = Blueprint("night", __name__)
_drawing = threading.Lock()  # SDL's fonts are for one thread at a time


@pages.get("/night")
def recap() -> str:
    night = _last_night()
    return render_template("night.html", recap=night and night[0], why_none=words.NO_NIGHT_YET)


@pages.get("/night.png")
def picture() -> Response:
    if not (night := _last_night()):
        raise LookupError(words.NO_NIGHT_YET)
    with _drawing:
        png = _drawn(*night)
    return send_file(BytesIO(png), "image/png", download_name=f"spoof-{night[1]}.png")


def _last_night() -> tuple[Recap, date] | None:
    with site().reading() as db:
        if not (last := read_last_night(db)):
            return None
        game, past, evening = last
        day = (past_game(db, game).began - NIGHT_ENDS).date()
    recap = Records(past, evening).recap()
    return (recap, day) if recap else None


@lru_cache(maxsize=1)
def _drawn(recap: Recap, day: date) -> bytes:
    from spoof_table.screen.moments.recap import picture

    return picture(recap, f"{day.day} {day:%B %Y}")
