"""Who is let in: the landlord's pages take the PIN, and the rest the code on the screen."""

import secrets
from collections import deque

import segno
from flask import Blueprint, g, render_template, request, session
from markupsafe import Markup
from werkzeug import Response

from spoof_table.web.landlord import sign_in
from spoof_table.web.site import done, signed_in, site

REMEMBERED_S = 400 * 86_400  # the longest that a browser keeps a cookie
_TELEVISIONS = ("public.screen", "championship.screen")

pages = Blueprint("door", __name__)
_vouched_for: deque[str] = deque(maxlen=20)  # televisions, until they next look


@pages.before_app_request
def keep_strangers_out() -> tuple[str, int] | None:
    if request.endpoint in ("static", "font"):
        return None
    code = (request.view_args or {}).get("code") or request.args.get("code", "")
    g.admitted = _has_the_pass() or signed_in() or _is_vouched_for() or _opens(code)
    if request.path.startswith("/landlord") and not signed_in():
        return sign_in.ask_for_pin()
    if g.admitted or request.blueprint == "sign_in":
        return None
    if request.endpoint in _TELEVISIONS:  # which has no camera, and is slow to type on
        name = session.setdefault("television", secrets.token_hex(8))
        return render_template("door.html", television=name), 403
    return render_template("door.html", wrong=bool(code)), 403


@pages.after_app_request
def hand_over_the_pass(reply: Response) -> Response:
    if g.get("admitted") and not _has_the_pass():
        pass_ = site().guest_pass
        reply.set_cookie(pass_.cookie, pass_.word, REMEMBERED_S, httponly=True, samesite="Lax")
    return reply


@pages.get("/television/<name>")
def vouch_for(name: str) -> Response:
    _vouched_for.append(name)
    return done("the television will show the table in a moment", "public.table")


@pages.app_template_global()
def guest_pass() -> str:
    return site().guest_pass.word if g.get("admitted") else ""


@pages.app_template_global()
def qr_code(path: str) -> Markup:
    """With the address that phones can reach, which need not be the one that was asked for."""
    address = (site().api.view().address or request.url_root) + path.lstrip("/")
    return Markup(segno.make_qr(address).svg_inline(omitsize=True, light="white", svgclass="qr"))


def _has_the_pass() -> bool:
    pass_ = site().guest_pass
    return pass_.matches(request.cookies.get(pass_.cookie, ""))


def _is_vouched_for() -> bool:
    return session.get("television") in _vouched_for and bool(session.pop("television"))


def _opens(code: str) -> bool:
    return bool(code) and (site().guest_pass.matches(code) or site().api.is_the_code(code))
