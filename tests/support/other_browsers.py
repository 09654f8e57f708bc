"""WebKit and Firefox as Debian builds them, each driven by the protocol that it comes with."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from tests.support.crowded_table import free_port

SIZE = {"width": 375, "height": 667}
PATIENCE_S = 120


def soon(attempt):
    """Until it gives something, for a program that is starting or a page that is changing."""
    give_up = time.monotonic() + PATIENCE_S
    while time.monotonic() < give_up:
        with suppress(OSError):
            if outcome := attempt():
                return outcome
        time.sleep(0.2)
    raise TimeoutError(attempt)


@contextmanager
def _running(*command, home):
    home.mkdir()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = {**os.environ, "HOME": str(home)}
    with subprocess.Popen(command, env=env, start_new_session=True, **quiet) as program:
        try:
            yield
        finally:
            os.killpg(program.pid, signal.SIGKILL)


def _a_click_at(x, y):
    steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
    steps += [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "thumb", "actions": steps}]


class WebKit:
    """Safari's engine, by WebDriver."""

    @classmethod
    @contextmanager
    def start(cls, home):
        port = free_port()
        with _running("xvfb-run", "-a", "WebKitWebDriver", f"--port={port}", home=home):
            yield cls(port)

    def __init__(self, port):
        self._address = f"http://127.0.0.1:{port}"
        soon(lambda: self._ask("/status", None))
        (binary,) = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
        options = {"webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]}}
        session = self._ask("/session", {"capabilities": {"alwaysMatch": options}})
        self._address += f"/session/{session['sessionId']}"
        self.version = f"WebKitGTK {session['capabilities']['browserVersion']}"
        self._ask("/window/rect", SIZE)

    def goto(self, address):
        self._ask("/url", {"url": address})

    def run(self, expression):
        return self._ask("/execute/sync", {"script": f"return {expression}", "args": []})

    def click(self, x, y):
        self._ask("/actions", {"actions": _a_click_at(x, y)})

    def picture(self):
        return self._ask("/screenshot", None)

    def _ask(self, path, what):
        request = Request(self._address + path, what and json.dumps(what).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_S) as reply:
            return json.load(reply)["value"]


class Firefox:
    """By WebDriver BiDi, since Debian has no geckodriver."""

    @classmethod
    @contextmanager
    def start(cls, home):
        port = free_port()
        flags = ("--headless", "--profile", home, "--remote-debugging-port", str(port))
        with (
            _running("firefox-esr", *flags, home=home),
            soon(lambda: connect(f"ws://127.0.0.1:{port}/session", proxy=None)) as line,
        ):
            yield cls(line)

    def __init__(self, line):
        self._line = line
        session = self._ask("session.new", capabilities={})
        self.version = f"Firefox {session['capabilities']['browserVersion']}"
        self._tab = {"context": self._ask("browsingContext.create", type="tab")["context"]}
        self._ask("browsingContext.setViewport", viewport=SIZE, **self._tab)

    def goto(self, address):
        self._ask("browsingContext.navigate", url=address, wait="complete", **self._tab)

    def run(self, expression):
        as_json = f"JSON.stringify(({expression}) ?? null)"
        done = self._ask(
            "script.evaluate", expression=as_json, target=self._tab, awaitPromise=False
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def click(self, x, y):
        self._ask("input.performActions", actions=_a_click_at(x, y), **self._tab)

    def picture(self):
        return self._ask("browsingContext.captureScreenshot", **self._tab)["data"]

    def _ask(self, method, **params):
        self._line.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._line.recv(PATIENCE_S))
        assert answer["type"] == "success", answer
        return answer["result"]
