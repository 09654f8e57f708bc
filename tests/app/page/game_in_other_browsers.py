"""A game in WebKit and one in Firefox, which `make test-browsers` plays.

They need Debian's webkit2gtk-driver, firefox-esr and xvfb. `SPOOF_SHOTS=DIR` saves pictures.
"""

import base64
import json
import os
from pathlib import Path

import pytest

from tests.support.other_browsers import Firefox, WebKit, soon

NO_SOCKET = "(WebSocket = class { send() {} close() {} }, line.open(), 0)"  # as on some iPhones
MIDDLE_OF = """[...document.querySelectorAll("button:enabled")]
  .filter((button) => button.textContent.trim().replace(/\\s+/g, " ") == %s)
  .map((button) => (button.scrollIntoView({ block: "nearest" }), button.getBoundingClientRect()))
  .filter((box) => box.width && !document.body.classList.contains("adrift"))
  .map((box) => [box.x + box.width / 2, box.y + box.height / 2])[0]"""


class Player:
    def __init__(self, browser, address, seat, name):
        self.browser, self.name = browser, name
        browser.goto(address)
        self.sees("Your name")
        browser.run(f"document.getElementById('name').value = '{name}'")
        self.tap(f"{seat} Free").sees(name)

    def sees(self, words):
        soon(lambda: words in self.browser.run("document.body.innerText"))
        assert self.browser.run("document.getElementById('too-old').hidden")
        assert self.browser.run("document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("SPOOF_SHOTS"):
            name = f"{type(self.browser).__name__}-{self.name}-{words}.png"
            Path(folder, name).write_bytes(base64.b64decode(self.browser.picture()))
        return self

    def tap(self, label):
        self.browser.click(*soon(lambda: self.browser.run(MIDDLE_OF % json.dumps(str(label)))))
        return self


@pytest.mark.parametrize("engine", [WebKit, Firefox])
def test_a_phone_with_a_socket_plays_one_without(engine, no_camera, served_table, tmp_path):
    table = served_table
    with engine.start(tmp_path / "ann") as hers, engine.start(tmp_path / "bob") as his:
        ann, bob = (
            Player(hers, table.view.address, 1, "Ann"),
            Player(his, table.view.address, 2, "Bob"),
        )
        his.goto(f"{table.session.page.address}play")  # with no code, and he keeps his seat
        bob.sees("Start the game")
        his.run(NO_SOCKET)
        soon(lambda: his.run("line.up && line.socket instanceof PolledSocket"))

        ann.tap("Start the game").sees("Pick the coins").tap(1)
        bob.sees("Pick the coins").tap(2)
        ann.sees("Your call").tap(4)
        bob.sees("Your call").tap(3)
        for player in (ann, bob):
            player.sees("Ann buys the round")
        assert hers.run("line.socket instanceof WebSocket")
        hers.goto(f"{table.session.page.address}league")
        ann.sees("Bob")
        print(f"Played in {hers.version}.")
    assert (table.all("call", "call"), table.all("loser", "pays")) == ([4, 3], [["Ann"]])
