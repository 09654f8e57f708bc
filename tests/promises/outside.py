"""The table as another program meets it: a command to run, and a page to visit."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.error import HTTPError, URLError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from werkzeug.test import encode_multipart

PIN = "271828"
PATIENCE_S = 120


class Browser:
    def __init__(self, port):
        self._site = f"http://127.0.0.1:{port}"
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def get(self, path):
        """The status and the body, after any redirection."""
        return self._send(Request(self._site + path))

    def post(self, path, **form):
        token = re.search(b'name="csrf_token" value="(.*?)"', self.get("/sign-in")[1])[1].decode()
        boundary, body = encode_multipart(
            {"csrf_token": token, "mark": os.urandom(8).hex(), **form}
        )
        kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self._send(Request(self._site + path, body, kind))

    def _send(self, request):
        try:
            with self._opener.open(request, timeout=PATIENCE_S) as reply:
                return reply.status, reply.read()
        except HTTPError as refusal:
            return refusal.code, refusal.read()


@contextmanager
def running_table(data):
    """`spoof run` with no hardware. Gives a browser that has signed in."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    settings = data.with_suffix(".toml")
    settings.write_text(f'camera.kind = "none"\npage.port = {port}\n')
    command = [sys.executable, "-m", "spoof_table", "run", "--settings", settings, "--data", data]
    quiet = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with subprocess.Popen(command, env=quiet, stdout=subprocess.DEVNULL) as table:
        try:
            browser, give_up = Browser(port), time.monotonic() + PATIENCE_S
            while table.poll() is None and time.monotonic() < give_up:
                with suppress(URLError):
                    browser.get("/")
                    break
                time.sleep(0.2)
            assert browser.post("/sign-in", pin=PIN)[0] == 200
            yield browser
        finally:
            table.terminate()
