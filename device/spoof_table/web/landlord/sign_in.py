"""Signing in, with the PIN or from the table's own computer, and out again."""

from flask import Blueprint, g, redirect, render_template, request, session
from werkzeug import Response

from spoof_table.web.server.security import limiter
from spoof_table.web.site import done, signed_in, site

EACH_PHONES_GUESSES, EACH_PHONES_WRONG_GUESSES = "5 per minute", "10 per hour"
STRANGERS_WRONG_GUESSES = "30 per hour"

pages = Blueprint("sign_in", __name__)


def ask_for_pin(complaint: str = "") -> tuple[str, int]:
    return render_template("landlord/sign_in.html", complaint=complaint), 403


def let_in() -> None:
    site().pin.sign_out(session.get("ticket", ""))
    session["ticket"] = site().pin.sign_in()


def _was_wrong(reply: Response) -> bool:
    return reply.status_code == 403


@pages.get("/sign-in")
def form() -> str:
    return ask_for_pin()[0]


# A phone that has scanned the code shares no allowance, so nobody can use up the landlord's.
@pages.post("/sign-in")
@limiter.limit(
    STRANGERS_WRONG_GUESSES,
    key_func=lambda: "strangers",
    exempt_when=lambda: g.admitted,
    deduct_when=_was_wrong,
    error_message="too many wrong PINs have been tried; scan the table's code, and try again",
)
@limiter.limit(EACH_PHONES_WRONG_GUESSES, deduct_when=_was_wrong)
@limiter.limit(EACH_PHONES_GUESSES)
def sign_in() -> Response | tuple[str, int]:
    if not site().pin.opens(request.form.get("pin", "")):
        return ask_for_pin("That is not the PIN.")
    let_in()
    if (wanted := request.form.get("wanted", "")).startswith("/landlord/"):
        return redirect(wanted, 303)
    return done("signed in", "landlord.home")


@pages.get("/host/<link>")
def from_the_computer(link: str) -> Response | tuple[str, int]:
    if not (site().api.use_host_link(link) or signed_in()):
        return ask_for_pin("That link works only once.")
    let_in()
    return done("signed in", "landlord.home")


@pages.post("/sign-out")
def sign_out() -> Response:
    site().pin.sign_out(session.pop("ticket", ""))
    return done("signed out", "public.table")
