"""The championship as anyone may see it. `?number=` asks for an earlier one."""

import math

from flask import Blueprint, render_template, request
from werkzeug import Response

from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.school import School
from spoof_table.sheets import writing
from spoof_table.sheets.figures import placing_rows
from spoof_table.store import championships
from spoof_table.text.spelling import folded
from spoof_table.web.site import download, site, whole_number
from spoof_table.words.schools import next_for_each

NAMES_A_SCREEN = 48
NIGHTS_A_PAGE = 10

pages = Blueprint("championship", __name__, url_prefix="/championship")


def latest() -> Championship | None:
    with site().reading() as db:
        return championships.read(db)


def the_championship() -> Championship:
    if not (night := _asked_for()):
        raise LookupError("there has been no championship yet")
    return night


def _asked_for() -> Championship | None:
    if "number" not in request.args:
        return latest()
    with site().reading() as db:
        if not (night := championships.read(db, whole_number("number"))):
            raise LookupError("there is no such championship")
    return night


@pages.get("")
def standings() -> str:
    night, wanted = _asked_for(), folded(request.args.get("name", "")[:100])
    next_up = next_for_each(night) if night else {}
    found = [p for p in next_up if night and wanted and wanted in folded(night.names[p])]
    with site().reading() as db:
        others = len(championships.numbers(db)) > 1
    return render_template(
        "championship/standings.html", night=night, next_up=next_up, found=found, others=others
    )


@pages.get("/edition")
def edition() -> str:
    """Open pages ask for this, and fetch themselves again only when it has changed."""
    with site().reading() as db:
        return championships.edition(db)


@pages.get("/nights")
def nights() -> str:
    with site().reading() as db:
        before = whole_number("before") if "before" in request.args else math.inf
        numbers = [number for number in championships.numbers(db) if number < before]
        shown = {number: championships.read(db, number) for number in numbers[:NIGHTS_A_PAGE]}
    return render_template("championship/nights.html", nights=shown, more=numbers[NIGHTS_A_PAGE:])


@pages.get("/screen")
def screen() -> str:
    night = _asked_for()
    return render_template("championship/screen.html", night=night, screens=_screens(night))


def _screens(night: Championship | None) -> list[list[School]]:
    """The stages that are being played, and as many before those as there is room for."""
    if not night:
        return []
    room, stages = NAMES_A_SCREEN // night.format.heat_size, night.stages
    shown = [s for s in reversed(stages) if s is stages[-1] or any(x.next_game for x in s)]
    for stage in reversed(stages):
        if stage not in shown:
            if len(stage) + sum(map(len, shown)) > room:
                break
            shown.append(stage)
    schools = [school for stage in shown for school in stage]
    each = math.ceil(len(schools) / math.ceil(len(schools) / room))
    return [schools[start : start + each] for start in range(0, len(schools), each)]


@pages.get("/results")
def results() -> str:
    return render_template("championship/results.html", night=the_championship())


@pages.get("/results.csv")
def results_csv() -> Response:
    csv = writing.as_csv(placing_rows(the_championship()))
    return download(csv, "text/csv", "spoof-championship.csv")
