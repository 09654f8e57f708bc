"""The landlord's own page: health, the PIN, the clock and shutting down."""

import time

from flask import Blueprint, render_template, request
from werkzeug import Response

from spoof_table.drivers import report as reports
from spoof_table.rules.house import RULES
from spoof_table.values.machine import LOUDEST
from spoof_table.web.landlord import sign_in
from spoof_table.web.site import be_sure, done, download, site, whole_number

_EARLIEST_TIME, _LATEST_TIME = 1_700_000_000, 4_000_000_000  # 2023 and 2096

pages = Blueprint("landlord", __name__, url_prefix="/landlord")


@pages.get("")
def home() -> str:
    return render_template(
        "landlord/home.html",
        findings=site().api.findings(),
        damage=site().api.damage_report(),
        now=site().api.in_force(),
        wifi=site().api.wifi(),
        speakers=site().api.speakers(),
        clock=site().api.clock(),
        unix_time=int(time.time()),
        settings=RULES,
        loudest=LOUDEST,
    )


@pages.get("/report")
def report() -> Response:
    text = reports.report(site().api.findings(), site().folder)
    return download(text.encode(), "text/plain", reports.FILE_NAME)


@pages.post("/damage-seen")
def damage_seen() -> Response:
    site().api.mark_damage_report_read()
    return done("the table will not mention it again", ".home")


@pages.post("/pin")
def pin() -> Response:
    site().pin.set(request.form.get("new_pin", ""))
    sign_in.let_in()
    return done("the PIN is changed", ".home")


@pages.post("/forget-guests")
def forget_guests() -> Response:
    be_sure()
    site().guest_pass.renew()
    return done("every phone must now scan the table's code again", ".home")


@pages.post("/clock")
def clock() -> Response:
    site().api.set_clock(whole_number("time", _EARLIEST_TIME, _LATEST_TIME))
    return done("the table's clock now agrees with this phone", ".home")


@pages.post("/shut-down")
def shut_down() -> tuple[str, int]:
    be_sure()
    unsaved = site().api.has_unsaved_moves()
    if unsaved and not request.form.get("lose_moves"):
        return render_template("landlord/unsaved.html"), 409
    page = render_template("landlord/goodnight.html", unsaved=unsaved)
    site().api.shut_down()
    return page, 200
