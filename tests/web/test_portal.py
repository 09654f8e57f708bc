"""The probes that phones send, replayed over a real socket."""

import socket
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest

from spoof_table.web.portal import Portal

SUCCESS = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
IPHONE = "CaptiveNetworkSupport-481.100.2 wispr"


@pytest.fixture
def get():
    def ask(host, path, agent="Dalvik/2.1.0", phone="127.0.0.1"):
        with closing(HTTPConnection(*portal.server_address, source_address=(phone, 0))) as line:
            line.request("GET", path, headers={"Host": host, "User-Agent": agent})
            reply = line.getresponse()
            return reply.status, reply.read().decode(), reply.getheader("Location")

    with Portal(socket.create_server(("127.0.0.1", 0))) as portal:
        threading.Thread(target=portal.serve_forever, args=[0.01]).start()
        yield ask
        portal.shutdown()


@pytest.mark.parametrize(
    "probe",
    [
        ("captive.apple.com", "/hotspot-detect.html", IPHONE),
        ("www.apple.com", "/library/test/success.html", "Safari"),
        ("www.ibook.info", "/aBcD/eFgH.html", IPHONE),
    ],
)
def test_an_iphone_is_never_shown_a_portal(get, probe):
    assert get(*probe) == (200, SUCCESS, None)


@pytest.mark.parametrize(
    "probe", [("connectivitycheck.gstatic.com", "/generate_204"), ("www.google.com", "/gen_204")]
)
def test_android_is_asked_to_sign_in_and_each_phone_only_once(get, probe):
    status, _, place = get(*probe)
    assert (status, place.rsplit(":", 1)[0]) == (302, "http://127.0.0.1")
    assert 'action="/joined"' in get("127.0.0.1", "/")[1]
    assert "scan the second code" in get("127.0.0.1", "/joined?")[1]
    assert get(*probe) == (204, "", None)
    assert get(*probe, phone="127.0.0.2")[0] == 302
