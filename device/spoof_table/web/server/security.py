"""What every request must get past."""

import secrets
import time
from typing import Any

from flask import Flask, Response, request
from flask.sessions import SecureCookieSessionInterface
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_wtf import CSRFProtect
from itsdangerous import URLSafeSerializer

from spoof_table.store.backups import archive
from spoof_table.web.server.rate_counts import RateCounts
from spoof_table.web.site import signed_in, site

MOST_FORM_BYTES = 64_000
MOST_UPLOAD_BYTES = archive.MOST_BYTES + MOST_FORM_BYTES
EACH_PHONE = "300 per minute"
EACH_PHONES_FORMS = "60 per minute"

limiter = Limiter(get_remote_address, application_limits=[EACH_PHONE], storage_uri=RateCounts.URI)


class _UndatedCookie(SecureCookieSessionInterface):
    """Flask's own refuses a cookie from the future, as every one is after the clock steps back."""

    def get_signing_serializer(self, app: Flask) -> Any:
        return URLSafeSerializer(app.config["SECRET_KEY"], self.salt, self.serializer)


def most_bytes() -> int:
    """Only the landlord may send a file."""
    is_an_upload = request.mimetype == "multipart/form-data" and signed_in()
    return MOST_UPLOAD_BYTES if is_an_upload else MOST_FORM_BYTES


def guard(app: Flask) -> None:
    app.session_interface = _UndatedCookie()
    app.config.update(
        SECRET_KEY=secrets.token_bytes(),
        SESSION_COOKIE_NAME="spoof",
        SESSION_COOKIE_SAMESITE="Lax",
        WTF_CSRF_TIME_LIMIT=None,  # a second screen stays open all night
        RATELIMIT_DEFAULT=EACH_PHONES_FORMS,
        RATELIMIT_DEFAULTS_EXEMPT_WHEN=lambda: request.method != "POST",
    )

    @app.before_request
    def limit_size() -> None:
        request.max_content_length = most_bytes()

    @app.after_request
    def confine(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = (
            "default-src 'self'; frame-ancestors 'none'; form-action 'self'; base-uri 'none'; "
            f"connect-src 'self' ws://{request.host}"  # which older Safaris do not take for 'self'
        )
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    limiter.init_app(app)
    CSRFProtect(app)


TELL_EVERY_S = 2.0


def report_visits(app: Flask) -> None:
    tell_at = 0.0

    @app.before_request
    def note() -> None:
        nonlocal tell_at
        visitor, table = request.remote_addr or "", request.host.rpartition(":")[0]
        # A browser on the table's own computer proves nothing about the network.
        if visitor not in ("127.0.0.1", "::1", table) and time.monotonic() >= tell_at:
            tell_at = time.monotonic() + TELL_EVERY_S
            site().api.note_visit()
