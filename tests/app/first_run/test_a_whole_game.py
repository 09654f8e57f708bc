"""Playing tonight, as the README tells it: a real window, four phones and a video for a webcam.

`SPOOF_FRESH_CLONE=1` runs `make table` in a new clone, in place of the installed command.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from PIL import ImageGrab

from spoof_table.web.server.address import own_address
from tests.support.hands_video import HandsVideo
from tests.support.programs import need

NAMES = ("Ann", "Bob", "Cat", "Dai")
ROUNDS = (  # what each holds, and who calls the total
    ({"Ann": 1, "Bob": 3, "Cat": 0, "Dai": 2}, "Bob"),
    ({"Ann": 2, "Cat": 1, "Dai": 1}, "Ann"),
    ({"Cat": 3, "Dai": 0}, "Dai"),
)


def soon(look, seconds=60):
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return seen


class Laptop:
    def __init__(self, folder, display, video):
        command, arguments = [sys.executable, "-m", "spoof_table", "run"], ["--camera", video]
        arguments += ["--data", folder / "data", "--json"]
        if os.environ.get("SPOOF_FRESH_CLONE"):
            subprocess.run(["git", "clone", "-q", Path(__file__).parents[3], folder / "clone"])
            command = ["make", "--silent", "-C", folder / "clone", "table"]
            arguments = [f"ARGS={' '.join(map(str, arguments))}"]
        self.folder, self.display = folder, display
        self.environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        with (folder / "events").open("w") as events:
            self.table = subprocess.Popen(
                [*command, *arguments], env=self.environment, stdout=events, start_new_session=True
            )

    def close(self):
        os.killpg(self.table.pid, signal.SIGTERM)
        self.table.wait()

    def type(self, *keys):
        soon(lambda: self.look().max() > 200, 300)  # something is written in the window
        subprocess.run(
            ["xdotool", "key", "--delay", "300", *keys], env=self.environment, check=True
        )

    def look(self, name=""):
        seen = ImageGrab.grab(xdisplay=self.display)
        if name and (folder := os.environ.get("SPOOF_SHOTS")):
            seen.save(Path(folder, f"{name}.png"))
        return np.asarray(seen)

    def code(self):
        """Read from the screen. It is opened on loopback, which the table listens on too."""
        address = urlsplit(soon(lambda: cv2.QRCodeDetectorAruco().detectAndDecode(self.look())[0]))
        return f"http://127.0.0.1:{address.port}{address.path}"

    def all(self, kind):
        lines = (self.folder / "events").read_text().split("\n")[:-1]
        return [event for event in map(json.loads, lines) if event["event"] == kind]


@pytest.fixture
def display():
    need("Xvfb")
    need("xdotool")
    command = ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def show_hands(laptop, video, phones, hands, together):
    """Whoever is asked taps what they hold."""

    def counted(name):
        title = phones[name].page.locator("#title").inner_text()
        if "How many" in title:
            phones[name].tap(hands[name])
        return "hand is in" in title or len(laptop.all("total")) > totals

    totals, order = len(laptop.all("total")), laptop.all("round")[-1]["players"]
    for showing in [order] if together else [[name] for name in order]:
        if not together:
            phones[showing[0]].sees(f"{showing[0]}, show")
            time.sleep(0.5)  # nobody is quicker, so a hand that comes sooner is the last player's
        video.show({NAMES.index(name) + 1: hands[name] for name in showing})
        for name in showing:
            soon(lambda name=name: counted(name))
        video.clear()
    soon(lambda: len(laptop.all("total")) > totals)


@pytest.mark.skipif(not own_address(), reason="with no network the table shows no code")
@pytest.mark.parametrize("pads", ["a pad each", "one shared pad"])
def test_four_phones_play_a_game_from_the_first_run(tmp_path, display, new_phone, request, pads):
    video = HandsVideo(file := tmp_path / "hands.avi", shared=pads == "one shared pad")
    laptop = Laptop(tmp_path, display, file)
    request.addfinalizer(laptop.close)
    laptop.type("4", "Return", "3", "Return", "Return")  # four seats; I have the pads; aimed
    code = laptop.code()
    (onlooker := new_phone()).page.goto(code)
    onlooker.is_asked("Pick your seat").look("picking a seat")
    phones = {name: new_phone().join(code, seat, name) for seat, name in enumerate(NAMES, 1)}
    laptop.look(f"{pads}, joined")
    phones["Ann"].tap("OK, start the game")
    for number, (hands, lucky) in enumerate(ROUNDS, 1):
        order = soon(lambda n=number: laptop.all("round")[n - 1 :])[0]["players"]
        total = sum(hands.values())
        wrong = (call for call in range(1, 7) if call != total)
        if number == 1:
            phones["Bob"].page.reload()
        elif number == 2:
            phones["Cat"].drop_out()
        for name in order:
            if (number, name) == (2, "Cat"):
                phones["Cat"].come_back()
            phones[name].is_asked("our call").look(f"{name} calls in round {number}")
            phones[name].tap(total if name == lucky else next(wrong))
        show_hands(laptop, video, phones, hands, together=pads == "a pad each")
        laptop.look(f"{pads}, round {number}")
    phones["Dai"].sees("Cat buys the round").look("the end")
    totals = laptop.all("total")
    assert [total["hands"] for total in totals] == [hands for hands, _ in ROUNDS]
    assert sum(len(total["keyed"]) for total in totals) <= 3, "the camera counted the rest"
    assert [loser["pays"] for loser in laptop.all("loser")] == [["Cat"]]
