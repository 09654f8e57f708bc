"""`spoof run`'s own wiring, on mock pins and a recording."""

import json
from contextlib import closing

import numpy as np
import pytest
from gpiozero.pins.mock import MockFactory

from spoof_table.app.hardware import parts
from spoof_table.app.running_table import RunningTable
from spoof_table.settings.settings import EXAMPLE, read_settings
from spoof_table.store import corrected_pictures
from spoof_table.values.inputs import CameraReport
from spoof_vision.reading import Reading, Sighting, State


class Pi:
    def __init__(self, file, pins):
        self.now, self.pins, self.settings = 0.0, pins, read_settings(file)
        self.table = RunningTable(self.settings, file.parent, lambda _: None, lambda: self.now)
        self.table.loop.waits_for_the_disk = True
        self.view = self.table.turn()

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.now += 0.05
            self.view = self.table.turn()

    def push(self, seat, *buttons, seconds=0.1):
        for button in buttons:
            pin = self.pins.pin(getattr(self.settings.pins[seat], button))
            pin.drive_low()
            self.wait(seconds)
            pin.drive_high()
            self.wait(0.5)

    def lit(self):
        return [seat for seat, pins in self.settings.pins.items() if self.pins.pin(pins.lamp).state]

    def call(self):
        self.push(2, "ok")
        self.push(1, "ok", "ok", "up", "ok")
        assert self.lit() == [2]
        self.push(2, "down", "ok")


@pytest.fixture
def pi(tmp_path, monkeypatch):
    def boot(keep="false"):
        text = EXAMPLE.read_text().replace('kind = "picamera2"', 'kind = "none"')
        (tmp_path / "spoof.toml").write_text(
            text.replace("corrections = false", f"corrections = {keep}")
        )
        booted.append(Pi(tmp_path / "spoof.toml", pins))
        return booted[-1]

    pins, booted = MockFactory(), []
    monkeypatch.setattr(parts, "pin_factory", lambda *_: pins)
    yield boot
    booted[0].table.close()


def test_a_whole_game_on_three_buttons_with_no_camera(pi):
    table = pi()
    table.call()
    assert table.lit() == [1, 2]
    table.wait(3)
    table.push(1, "up", "ok")
    table.push(2, "up", "ok")
    table.wait(2)
    assert table.view.headline == "Seat 1 buys the round"
    table.push(1, "down", seconds=1)
    assert table.view.panel.title == "Fix whose count?"


def test_missing_hardware_is_reported_on_screen_and_in_the_log(caplog, tmp_path):
    now = 0.0
    with closing(
        RunningTable(read_settings(EXAMPLE), tmp_path, lambda _: None, lambda: now)
    ) as table:
        table.loop.waits_for_the_disk = True
        table.turn()
        now = 6.0
        troubles = table.turn().troubles
    assert "camera" in troubles[0]
    assert troubles[1].startswith("Keypad 1, 2, 3, 4, 5, 6: GPIO will not start with lgpio")
    assert caplog.text.count("there is no display") == 1


@pytest.mark.parametrize("keep", ["false", "true"])
def test_corrected_crops_are_kept_only_when_switched_on_and_then_the_screen_says_so(
    pi, tmp_path, keep
):
    table, still = pi(keep), np.zeros((256, 256, 3), np.uint8)
    table.call()
    table.table.loop.post(CameraReport(None))
    table.table.loop.post(Sighting(1, Reading(State.COINS, 1, squared=True), still=still))
    table.table.loop.post(Sighting(2, Reading(State.COINS, 2, sure=False), still=still))
    table.wait(3)
    table.push(2, "up", "up", "ok")
    table.wait(3)
    assert any("being kept" in trouble for trouble in table.view.troubles) == (keep == "true")
    table.table.session.background.submit(int).result()
    labels = tmp_path / "corrections" / "labels.jsonl"
    kept = [json.loads(line) for line in labels.read_text().splitlines()] if labels.exists() else []
    assert [(label["coins"], (labels.parent / label["file"]).exists()) for label in kept] == [
        (2, True)
    ] * (keep == "true")


def test_keeping_stops_at_its_limit_and_survives_a_bad_folder(tmp_path, monkeypatch, caplog):
    seen = Sighting(1, Reading(State.PALM), still=np.zeros((8, 8, 3), np.uint8))
    monkeypatch.setattr(corrected_pictures, "MOST_KEPT", 2)
    for _ in range(3):
        corrected_pictures.keep(tmp_path, seen, 1)
    corrected_pictures.keep(tmp_path / "labels.jsonl" / "folder", seen, 1)
    assert len(list(tmp_path.glob("*.png"))) == 2
    assert "could not be kept" in caplog.text


def test_the_service_screen_tries_each_key_and_lamp_and_lists_every_part(pi):
    table = pi()
    table.push(1, "ok")
    table.push(1, "ok", seconds=1)
    assert table.view.panel.options[-3] == (15, "Check the table")
    table.push(1, "down", "down", "down", "ok")
    table.push(4, "down", "ok")
    assert (table.lit(), dict(table.view.panel.options)[4]) == ([4], "Down OK")
    assert {"Camera", "Display", "Sound", "Disk"} <= {f.part for f in table.view.panel.findings}
    assert not table.view.seats[3].name
    table.push(4, "ok", seconds=1)
    assert not table.view.panel
