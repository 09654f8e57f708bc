"""Forms and uploads, sent to the real server as slowly or as badly as a phone may send them."""

import html
import re
import secrets
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from io import BytesIO

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from spoof_table.web.landlord.pin import Pin
from spoof_table.web.server import security, serving
from tests.support.phone import PIN

UPLOAD = "/landlord/look-over"


class Visitor(HTTPConnection):
    """Keeps to one connection, and keeps its cookies."""

    def __init__(self, table, address="127.0.0.1", cookies=()):
        super().__init__("127.0.0.1", table.session.page.server.port, 60, (address, 0))
        self.cookies = dict(cookies)

    def ask(self, path, body=None, **headers):
        headers["Cookie"] = "; ".join(map("=".join, self.cookies.items()))
        self.request("POST" if body else "GET", path, body, headers)
        reply = self.getresponse()
        for cookie in reply.headers.get_all("Set-Cookie", ()):
            self.cookies |= [cookie.split(";")[0].split("=", 1)]
        return reply.status, html.unescape(reply.read().decode())

    def post(self, path, **form):
        """In chunks, with no length."""
        token = re.search('name="csrf_token" value="(.*?)"', self.ask("/sign-in")[1])[1]
        boundary, body = encode_multipart(
            {"csrf_token": token, "mark": secrets.token_hex(), **form}
        )
        kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self.ask(path, iter((body[:90_000], body[90_000:])), **kind)

    def upload(self, size):
        return self.post(UPLOAD, backup=FileStorage(BytesIO(bytes(size)), "b"))


@pytest.fixture
def landlord(served_table):
    Pin(served_table.folder).set(PIN)
    with closing(Visitor(served_table)) as landlord:
        assert landlord.post("/sign-in", pin=PIN)[0] == 303
        yield landlord


def test_an_upload_leaves_nothing_for_the_next_request_and_a_big_one_is_told_so(landlord):
    for size in (97_000, 400_000):
        assert landlord.upload(size)[0] == 400
        landlord.cookies, his_own = {}, landlord.cookies  # another person, on the same connection
        status, page = landlord.ask("/sign-in")
        assert (status, 'name="guest-pass" content=""' in page) == (200, True)
        assert landlord.post("/sign-in", pin="1")[0] == 403
        landlord.cookies = his_own

    status, page = landlord.upload(security.MOST_UPLOAD_BYTES + 5_000_000)
    assert (status, "can be up to 60 MB" in page) == (413, True)
    landlord.post("/sign-out")
    status, page = landlord.upload(5_000_000)
    assert (status, "PIN" in page) == (403, True)


def test_neither_stalled_forms_nor_a_slow_change_hold_up_another_page(served_table, landlord):
    table, begun, may_end = served_table, threading.Event(), threading.Event()
    table.api.amend = lambda *_: begun.set() or may_end.wait(120)
    form = b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\npin"
    with ExitStack() as held:
        slow = held.enter_context(ThreadPoolExecutor()).submit(
            landlord.post, "/landlord/dares", dares="Hum"
        )
        held.callback(may_end.set)
        assert begun.wait(60)
        for _ in range(serving.MOST_CONNECTIONS):
            stalled = socket.create_connection((landlord.host, landlord.port), 60, ("127.0.0.2", 0))
            held.enter_context(stalled).sendall(b"POST /sign-in HTTP/1.1\r\nHost: x\r\n" + form)
        other = held.enter_context(closing(Visitor(table, cookies=landlord.cookies)))
        other.timeout = serving.SILENCE_S / 2  # or it could wait for the stalled to be dropped
        assert [other.ask(path)[0] for path in ("/", "/league", "/landlord")] == [200] * 3
        other.cookies = {}
        assert other.post("/sign-in", pin="1")[0] == 403
        assert not slow.done()
    assert slow.result()[0] == 303
