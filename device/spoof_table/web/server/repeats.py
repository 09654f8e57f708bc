"""A form that is sent twice acts once, and gets the same answer."""

import hashlib
import secrets
import threading
import time
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from flask import Flask, Response, g, request, session

from spoof_table.web.site import site

# The page marks each copy of a form. Another program's forms are told apart only by what they say.
MARKED_FOR_S, UNMARKED_FOR_S = 600.0, 30.0
MOST_PHONES = 200
_HARMLESS_TWICE = "choices"  # sent again on purpose, these must be obeyed again


@dataclass(frozen=True)
class _Answer:
    form: bytes
    at: float
    changes: int  # to the table's records, by then
    reply: tuple[bytes, int, list[tuple[str, str]]]
    session: dict[str, Any]


def answer_once(app: Flask) -> None:
    """Forms are dealt with one at a time, and each phone's last one is remembered."""
    one_at_a_time, answers = threading.Lock(), dict[str, _Answer]()
    app.jinja_env.globals["form_mark"] = lambda: secrets.token_hex(8)

    @app.before_request
    def look_for_a_repeat() -> Response | None:
        if request.method != "POST" or "csrf_token" not in session:
            return None
        form = _fingerprint()
        g.has_its_turn = one_at_a_time.acquire()
        last = answers.get(session["csrf_token"])
        if last and last.form == form and _is_a_repeat(last):
            session.clear()
            session.update(deepcopy(last.session))
            return Response(*last.reply)
        answers.pop(session["csrf_token"], None)
        g.new_form = form
        return None

    @app.after_request
    def remember(reply: Response) -> Response:
        if "new_form" in g and reply.status_code < 400 and request.blueprint != _HARMLESS_TWICE:
            kept = (reply.get_data(), reply.status_code, [*reply.headers.items()])
            answers[session["csrf_token"]] = _Answer(
                g.new_form, time.monotonic(), site().api.changes(), kept, deepcopy(dict(session))
            )
            if len(answers) > MOST_PHONES:
                del answers[next(iter(answers))]
        return reply

    @app.teardown_request
    def let_the_next_in(_: BaseException | None) -> None:
        if g.pop("has_its_turn", False):
            one_at_a_time.release()


def _is_a_repeat(last: _Answer) -> bool:
    age_s = time.monotonic() - last.at
    if "mark" in request.form:
        return age_s < MARKED_FOR_S
    unchanged = site().api.changes() == last.changes
    return request.path.startswith("/landlord") and age_s < UNMARKED_FOR_S and unchanged


def _fingerprint() -> bytes:
    fields = sorted(field for field in request.form.items(multi=True) if field[0] != "csrf_token")
    digest = hashlib.sha256(ascii((request.full_path, fields)).encode())
    for upload in request.files.values():
        while chunk := upload.stream.read(1 << 20):
            digest.update(chunk)
        upload.stream.seek(0)
    return digest.digest()
