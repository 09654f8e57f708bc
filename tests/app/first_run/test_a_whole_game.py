"""Playing tonight, as the README tells it: a real window, four phones and a video for a webcam.

`SPOOF_COMMAND` is run in place of `spoof`. It may be the README's `uvx` command, or Wine.
"""

import json
import os
import shlex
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
from tests.support.laptop_lid import Lid, LidCamera
from tests.support.programs import need

NAMES = ("Ann", "Bob", "Cat", "Dai")
ROUNDS = (  # what each holds, and who calls the total
    ({"Ann": 1, "Bob": 3, "Cat": 0, "Dai": 2}, "Bob"),
    ({"Ann": 2, "Cat": 1, "Dai": 1}, "Ann"),
    ({"Cat": 3, "Dai": 0}, "Dai"),
)
KEYS = {  # the way; the camera; for a pad each, four of them; I have the pads; aimed
    "phones": "Return",
    "lid": "2 Return Return 3 Return Return",
    "overhead": "3 Return Return 4 Return 3 Return Return",
}


class LidVideo(HandsVideo):
    """The lid is up, and sees no pad, until everybody has scanned the code."""

    def __init__(self, path):
        self._camera = LidCamera(Lid(85, raised_mm=100))
        super().__init__(path)

    def tip(self):
        self._camera.lid = Lid(40, raised_mm=100)
        self.clear()

    def picture(self, hands):
        return self._camera.showing(*hands.values()) if hands else self._camera.bare()


def soon(look, seconds=60):
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return seen


class Laptop:
    def __init__(self, folder, display, video):
        elsewhere = shlex.split(os.environ.get("SPOOF_COMMAND", ""))
        command = elsewhere or [sys.executable, "-m", "spoof_table"]
        arguments = ["run", "--data", folder / "data", "--json"]
        paths = [str(Path(__file__).with_name("webcam")), *([] if elsewhere else sys.path)]
        self.folder, self.display = folder, display
        self.environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        self.environment |= {"PYTHONPATH": os.pathsep.join(paths), "SPOOF_FILM": str(video)}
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
        title = phones[name].page.locator("main").inner_text()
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
@pytest.mark.parametrize("way", KEYS)
def test_four_phones_play_a_game_from_the_first_run(tmp_path, display, new_phone, request, way):
    file = tmp_path / "hands.avi"
    video = LidVideo(file) if way == "lid" else HandsVideo(file)
    laptop = Laptop(tmp_path, display, file)
    request.addfinalizer(laptop.close)
    laptop.type(*KEYS[way].split())
    code = laptop.code()
    (onlooker := new_phone()).page.goto(code)
    onlooker.is_asked("Pick your seat").look("picking a seat")
    phones = {name: new_phone().join(code, seat, name) for seat, name in enumerate(NAMES, 1)}
    laptop.look(f"{way}, joined")
    if way == "lid":
        video.tip()
        phones["Ann"].page.wait_for_timeout(1500)  # for the pad to be found
    phones["Ann"].look("the lobby")
    phones["Ann"].tap("Start the game")
    for number, (hands, lucky) in enumerate(ROUNDS, 1):
        order = soon(lambda n=number: laptop.all("round")[n - 1 :])[0]["players"]
        total = sum(hands.values())
        wrong = (call for call in range(1, 7) if call != total)
        if number == 1:
            phones["Bob"].page.reload()
        elif number == 2:
            phones["Cat"].drop_out()
        for name in order if way == "phones" else ():
            phones[name].come_back()
            phones[name].is_asked("Pick the coins").look(f"{name} picks in round {number}")
            phones[name].tap(hands[name])
        for name in order:
            if (number, name) == (2, "Cat"):
                phones["Cat"].come_back()
            phones[name].is_asked("our call").look(f"{name} calls in round {number}")
            phones[name].tap(total if name == lucky else next(wrong))
        if way != "phones":
            show_hands(laptop, video, phones, hands, together=way == "overhead")
        laptop.look(f"{way}, round {number}")
    phones["Dai"].sees("Cat buys the round").look("the end")
    totals = laptop.all("total")
    assert [total["hands"] for total in totals] == [hands for hands, _ in ROUNDS]
    keyed = sum(len(total["keyed"]) for total in totals)
    assert keyed <= 3 or way == "phones", "the camera counted the rest"
    assert [loser["pays"] for loser in laptop.all("loser")] == [["Cat"]]
    actions = KEYS[way].split() + [each for phone in phones.values() for each in phone.actions]
    assert len(actions) <= 14 or way != "phones", actions
