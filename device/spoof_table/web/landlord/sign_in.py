"""Signing in with the PIN, and out again."""

from flask import Blueprint, render_template, request, session
from werkzeug import Response

from spoof_table.web.landlord.pin import FIRST_PIN_S
from spoof_table.web.server.security import ALL_GUESSES, EACH_PHONES_GUESSES, limiter
from spoof_table.web.site import done, site

pages = Blueprint("sign_in", __name__)


def ask_for_pin(complaint: str = "") -> tuple[str, int]:
    return render_template("sign_in.html", first=not site().pin.is_set, complaint=complaint), 403


def let_in() -> None:
    site().pin.sign_out(session.get("ticket", ""))
    session["ticket"] = site().pin.sign_in()


@pages.get("/sign-in")
def form() -> str:
    return ask_for_pin()[0]


@pages.post("/first-pin")
@limiter.limit(EACH_PHONES_GUESSES)
def first_pin() -> Response:
    if site().pin.is_set:
        raise ValueError("this table already has a PIN")
    site().api.show_pin(site().pin.first(), FIRST_PIN_S)
    return done("look at the table's screen", "landlord.home")


@pages.post("/sign-in")
@limiter.limit(ALL_GUESSES, key_func=lambda: "everyone", deduct_when=lambda r: r.status_code == 403)
@limiter.limit(EACH_PHONES_GUESSES)
def sign_in() -> Response | tuple[str, int]:
    pin = site().pin
    if not pin.opens(request.form.get("pin", "")):
        return ask_for_pin("That is not the PIN.")
    if not pin.is_set:  # the whole pub could see the first one
        pin.set(request.form.get("new_pin", ""))
        site().api.show_pin("", 0)
    let_in()
    return done("signed in", "landlord.home")


@pages.post("/sign-out")
def sign_out() -> Response:
    site().pin.sign_out(session.pop("ticket", ""))
    return done("signed out", "public.table")
