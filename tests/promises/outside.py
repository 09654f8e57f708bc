"""The table from outside: a command to run, and a page to visit.

The routes and form fields here are only the way in. They are not promised, so follow the page,
and leave the released page's way in `record.py`.
"""

import io
import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.error import HTTPError, URLError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import connect
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

PIN = "271828"
PHONES_SECRET = "5ec2e7" * 8
VOIDED = 2  # the first game
PATIENCE_S = 120


class Browser:
    def __init__(self, port):
        self._port, self._site = port, f"http://127.0.0.1:{port}"
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def get(self, path):
        """The body, after any redirection."""
        return self._send(Request(self._site + path))

    def text(self, path):
        return self.get(path).decode("utf-8-sig")

    def post(self, path, shown=None, **form):
        """With the hidden fields of that form in `shown`, or else on the landlord's page."""
        shown = shown or self.text("/landlord")
        drawn = re.search(f'action="{path}[?#"].*?</form>', shown, re.DOTALL)[0]
        hidden = dict(re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', drawn))
        boundary, body = encode_multipart(hidden | form)
        kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self._send(Request(self._site + path, body, kind)).decode()

    def _send(self, request):
        try:
            with self._opener.open(request, timeout=PATIENCE_S) as reply:
                return reply.read()
        except HTTPError as refusal:
            status, body = refusal.code, refusal.read()
        assert (status, request.selector) == (403, "/landlord"), body  # which asks for the PIN
        return body

    def phone(self):
        """What is shown to the phone that the record has a seat for."""
        guest_pass = re.search('name="guest-pass" content="(.*?)"', self.text("/"))[1]
        with connect(f"ws://127.0.0.1:{self._port}/line", proxy=None) as line:
            line.send(json.dumps({"secret": PHONES_SECRET, "guest_pass": guest_pass}))
            while not (shown := json.loads(line.recv(PATIENCE_S)).get("keypad")):
                pass
            return shown

    def restore(self, backup):
        upload = FileStorage(io.BytesIO(backup), "b")
        shown = self.post("/landlord/look-over", self.text("/landlord/backups"), backup=upload)
        self.post("/landlord/restore", shown, sure=1)

    def undo_restore(self):
        points = self.text("/landlord/backups")
        link = re.search(r'href="([^"]*)">\s*<b>.*\s*.*before a restore', points)[1]
        self.post("/landlord/restore", self.text(link), sure=1)


@contextmanager
def running_table(data, kind=Browser):
    """`spoof run` with no hardware. Gives a browser that has signed in."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    settings = data.with_suffix(".toml")
    settings.write_text(f'camera.kind = "none"\npage.port = {port}\n')
    command = [sys.executable, "-m", "spoof_table", "run", "--settings", settings, "--data", data]
    quiet = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with subprocess.Popen(command, env=quiet, stdout=subprocess.DEVNULL) as table:
        try:
            browser, give_up = kind(port), time.monotonic() + PATIENCE_S
            while table.poll() is None and time.monotonic() < give_up:
                with suppress(URLError):
                    browser.get("/landlord")
                    break
                time.sleep(0.05)
            browser.post("/sign-in", pin=PIN)
            yield browser
        finally:
            table.terminate()


def tour(page, folder):
    """Yields what the pages show of the stored data, as the landlord undoes it bit by bit."""

    def league():
        return page.text("/league.csv?season=0").splitlines()

    yield ["league", league()]
    yield ["games", re.findall(r"<b>(.*?)</b>", page.text("/games"))]
    yield ["placings", page.text("/championship/results.csv").splitlines()]
    choices = re.findall(r"Old-fashioned|Hum the news|22:30", page.text("/landlord"))
    yield ["choices", sorted({*choices})]
    if (folder / "data/replaced-1").exists():  # 0.1.0 kept nothing to undo these by
        page.post("/landlord/undo-void", page.text(f"/games/{VOIDED}"))
        yield ["league with the void undone", league()]
        page.post("/landlord/undo-merge")
        yield ["league with the merge undone", league()]
        page.undo_restore()
        yield ["league with the restore undone", league()]
    page.restore((folder / "backup.sqlite.gz").read_bytes())
    yield ["league of the backup", league()]
