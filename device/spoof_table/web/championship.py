"""The championship as anyone may see it."""

from io import BytesIO

from flask import Blueprint, render_template, send_file
from werkzeug import Response

from spoof_table.rules.competition.championship import Championship
from spoof_table.sheets import writing
from spoof_table.store import championships
from spoof_table.web.site import site

pages = Blueprint("championship", __name__, url_prefix="/championship")


def latest() -> Championship | None:
    with site().reading() as db:
        return championships.read(db)


def the_championship() -> Championship:
    if not (night := latest()):
        raise LookupError("there has been no championship yet")
    return night


@pages.get("")
def standings() -> str:
    return render_template("championship/standings.html", night=latest())


@pages.get("/screen")
def screen() -> str:
    return render_template("championship/screen.html", night=latest())


@pages.get("/bracket")
def bracket() -> str:
    return render_template("championship/bracket.html", night=latest())


@pages.get("/results")
def results() -> str:
    return render_template("championship/results.html", night=the_championship())


@pages.get("/results.csv")
def results_csv() -> Response:
    csv = BytesIO(writing.as_csv(writing.placing_rows(the_championship())))
    return send_file(csv, "text/csv", as_attachment=True, download_name="spoof-championship.csv")
