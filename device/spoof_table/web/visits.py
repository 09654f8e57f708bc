"""Tells the table when a phone reaches the page."""

import time

from flask import Flask, request

from spoof_table.web.site import site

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
