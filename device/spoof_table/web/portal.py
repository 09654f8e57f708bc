"""Answers the probes by which phones on the hotspot ask whether it has the internet.

It is a service of its own, on a socket that systemd opens, so the table needs no right to port 80.
"""

import socket
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

_SOCKET_FROM_SYSTEMD = 3
_APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
# Told that all is well, these stay on the Wi-Fi. An iPhone would leave when a portal was closed.
_ALL_IS_WELL = {
    "/hotspot-detect.html": _APPLE,
    "/library/test/success.html": _APPLE,
    "/connecttest.txt": "Microsoft Connect Test",
    "/ncsi.txt": "Microsoft NCSI",
    "/success.txt": "success\n",
}
_ANDROID = ("/generate_204", "/gen_204")
_PAGE = """<!doctype html><html lang="en-GB"><meta charset="utf-8"><title>Spoof Table</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<body style="font: 1.3rem sans-serif; margin: 1.5rem; background: #101814; color: #f6efdc">
<h1>You are on the table's Wi-Fi</h1>
<p>It has no internet. If your phone asks whether to stay connected, say yes.</p>
<p>Next, scan the second code on the table's screen with your camera.
If that does not open, turn mobile data off.</p>{}</body></html>"""
_BUTTON = """<form action="/joined"><button style="font: inherit; padding: 1rem; width: 100%">
Use this Wi-Fi</button></form>"""


class Portal(ThreadingHTTPServer):
    """Android prefers mobile data to a Wi-Fi with no internet, so it is shown a page to sign in."""

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(listener.getsockname(), _Probe, bind_and_activate=False)
        self.socket.close()
        self.socket = listener
        self.signed_in: set[str] = set()


class _Probe(BaseHTTPRequestHandler):
    server: Portal
    timeout = 5

    def do_GET(self) -> None:
        path, phone = urlsplit(self.path).path, self.client_address[0]
        if path == "/joined":
            self.server.signed_in.add(phone)
        signed_in = phone in self.server.signed_in
        if self.headers.get("User-Agent", "").startswith("CaptiveNetworkSupport"):
            self._answer(HTTPStatus.OK, _APPLE)  # older iPhones ask for a path at random
        elif path in _ALL_IS_WELL:
            self._answer(HTTPStatus.OK, _ALL_IS_WELL[path])
        elif path.endswith(_ANDROID):
            self._answer(HTTPStatus.NO_CONTENT if signed_in else HTTPStatus.FOUND)
        else:
            self._answer(HTTPStatus.OK, _PAGE.format("" if signed_in else _BUTTON))

    def log_message(self, *_: object) -> None:
        """What players' phones ask for is nobody's business."""

    def _answer(self, status: HTTPStatus, text: str = "") -> None:
        body = text.encode()
        self.send_response(status)
        if status is HTTPStatus.FOUND:
            host, port = self.connection.getsockname()
            self.send_header("Location", f"http://{host}:{port}/")
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    Portal(socket.socket(fileno=_SOCKET_FROM_SYSTEMD)).serve_forever()
