"""The real server, with a plain client in place of a browser."""

import json
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from spoof_table.web.server import websocket


def hello(table, **more):
    return json.dumps({"guest_pass": (table.folder / "guest-pass").read_text(), **more})


def line_to(table, **options):
    address = f"ws://127.0.0.1:{table.session.page.server.port}/line"
    return connect(address, proxy=None, open_timeout=60, **options)


def hear(line, wanted):
    while wanted not in (news := line.recv(30)):
        pass
    return news


def why_it_closes(line, *messages):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        for message in messages:
            line.send(message)
        hear(line, "the impossible")
    return closed.value.rcvd.reason if closed.value.rcvd else ""


def test_the_server_pushes_and_refuses_what_it_should(served_table):
    table = served_table
    with line_to(table) as onlooker, line_to(table) as phone:
        watching, playing = hello(table), hello(table, secret="s" * 32)
        onlooker.send(watching)
        phone.send(playing)
        phone.send(json.dumps({"join": {"seat": 2, "name": "<b>Ann"}}))
        assert "keypad" not in hear(onlooker, "&lt;b&gt;Ann")
        hear(phone, '"seat":2')

    for messages, why in (
        (["hello"], "malformed"),
        ([b"\xff"], "Expected JSON"),
        ([playing, b"\xff"], "Expected JSON"),
        ([hello(table, secret="short")], "length >= 32"),
        ([hello(table, guest_pass="")], "Scan the code"),
        ([playing, "{}"], "Expected `join` or `tap`"),
        ([playing, '{"join": {"seat": "1"}}'], "$.join.seat"),
        ([playing, "[" * 1000], "Expected `object`"),
        ([watching, '{"tap": {"ticket": ""}}'], "onlooker"),
        ([playing, " " * (websocket.MOST_MESSAGE_BYTES + 1)], "exceeds limit"),
    ):
        with line_to(table) as line:
            assert why in why_it_closes(line, *messages)
    with line_to(table) as line:
        why_it_closes(line, playing, *['{"tap": {"ticket": ""}}'] * 200)
    refuses_the_same_by_plain_requests(table)
    with ExitStack() as lines, pytest.raises(InvalidStatus):  # noqa: PT012
        for _ in range(websocket.MOST_LINES_TO_AN_ADDRESS + 1):
            lines.enter_context(line_to(table)).send(watching)
    assert table.view.seats[1].name == "<b>Ann"


def polled(table, method, path, text=None):
    with closing(HTTPConnection("127.0.0.1", table.session.page.server.port, 60)) as server:
        server.request(method, path, text)
        reply = server.getresponse()
        return reply.read().decode() if reply.status == 200 else reply.status


def refuses_the_same_by_plain_requests(table):
    def line(*said):
        address = polled(table, "POST", "/line")
        return address, [polled(table, "POST", address, each) for each in said]

    address, _ = line(hello(table, guest_pass="not the pass"))
    assert [polled(table, "GET", address) for _ in range(2)] == ['{"shut_out":true}', 410]
    for bad in (b"\xff", "", " " * (websocket.MOST_MESSAGE_BYTES + 1)):
        assert line(hello(table), bad, "{}")[1] == ["", 410, 410]
