"""A form that is sent twice acts once, and gets the same answer."""

import hashlib
import secrets
import threading
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from flask import Flask, Response, g, request, session
from flask_wtf.csrf import CSRFError

MOST_PHONES = 200


@dataclass(frozen=True)
class _Answer:
    form: bytes
    reply: tuple[bytes, int, list[tuple[str, str]]]
    session: dict[str, Any]


def answer_once(app: Flask) -> None:
    """The landlord's forms are dealt with one at a time, and each phone's last is remembered.

    Each copy of a form that is drawn has a mark of its own, so the same form is always a repeat.
    """
    one_at_a_time, answers = threading.Lock(), dict[str, _Answer]()
    app.jinja_env.globals["form_mark"] = lambda: secrets.token_hex(8)

    @app.before_request
    def look_for_a_repeat() -> Response | None:
        if request.method != "POST" or "ticket" not in session:
            return None
        if not request.form.get("mark"):
            raise CSRFError
        form = _fingerprint()
        g.has_its_turn = one_at_a_time.acquire()
        last = answers.get(session["csrf_token"])
        if last and last.form == form:
            session.clear()
            session.update(deepcopy(last.session))
            return Response(*last.reply)
        answers.pop(session["csrf_token"], None)
        g.new_form = form
        return None

    @app.after_request
    def remember(reply: Response) -> Response:
        if "new_form" in g and reply.status_code < 400:
            kept = (reply.get_data(), reply.status_code, [*reply.headers.items()])
            answers[session["csrf_token"]] = _Answer(g.new_form, kept, deepcopy(dict(session)))
            if len(answers) > MOST_PHONES:
                del answers[next(iter(answers))]
        return reply

    @app.teardown_request
    def let_the_next_in(_: BaseException | None) -> None:
        if g.pop("has_its_turn", False):
            one_at_a_time.release()


def _fingerprint() -> bytes:
    fields = sorted(field for field in request.form.items(multi=True) if field[0] != "csrf_token")
    digest = hashlib.sha256(ascii((request.full_path, fields)).encode())
    for upload in request.files.values():
        while chunk := upload.stream.read(1 << 20):
            digest.update(chunk)
        upload.stream.seek(0)
    return digest.digest()
