"""What the pages have to work with."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from flask import current_app, flash, redirect, request, send_file, session, url_for
from werkzeug import Response

from spoof_table.store.journal import schema
from spoof_table.store.journal.held_moves import open_with_held
from spoof_table.text.spelling import number_between
from spoof_table.web.landlord.pin import Pin
from spoof_table.web.server.guest_pass import GuestPass
from spoof_table.web.table_api import TableApi
from spoof_table.words.screen import sentence


@dataclass(frozen=True)
class Site:
    """The running table, its data folder, its PIN and its guests' pass."""

    api: TableApi
    folder: Path
    pin: Pin
    guest_pass: GuestPass

    @property
    def journal(self) -> Path:
        return self.folder / schema.FILE_NAME

    def reading(self) -> "closing[sqlite3.Connection]":
        return closing(open_with_held(self.journal, self.api.held))


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def signed_in() -> bool:
    return site().pin.admits(session.get("ticket", ""))


def done(message: str, endpoint: str, **values: object) -> Response:
    flash(sentence(message))
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]


def download(content: bytes, kind: str, name: str) -> Response:
    return send_file(BytesIO(content), kind, as_attachment=True, download_name=name)


def whole_number(field: str, least: int = 1, most: int = 10**12) -> int:
    try:
        return number_between(least, most, request.values.get(field, ""))
    except ValueError as error:
        raise ValueError(f"{field} {error}") from None


def be_sure() -> None:
    if not request.form.get("sure"):
        raise ValueError("tick the box to say that you are sure")
