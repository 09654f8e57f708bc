import json
import time

import cv2
import numpy as np
import pytest
from gpiozero.pins.mock import MockFactory

from spoof_table.app.hardware import check_up, wifi
from spoof_table.app.hardware import parts as hardware
from spoof_table.drivers import debounce
from spoof_vision.draw.overhead import Overhead
from tests.support.fake_network import FakeNetwork
from tests.support.film_clock import FilmClock
from tests.support.flickering import lit

TWO_SEATS = """
seats = 2
camera.kind = "{camera}"
gpio.seats.1 = {{ up = 4, down = 5, ok = 6 }}
gpio.seats.2 = {{ up = 7, down = 8, ok = 9 }}
"""


@pytest.fixture
def examine(spoof, tmp_path, monkeypatch):
    def run(*flags, camera="none"):
        (tmp_path / "spoof.toml").write_text(TWO_SEATS.format(camera=camera))
        status, out, _ = spoof("doctor", "--json", *flags)
        return status, {finding["part"]: finding for finding in map(json.loads, out)}

    monkeypatch.setattr(check_up, "WATCH_S", 0.5)
    return run


@pytest.fixture
def pins(monkeypatch):
    pins = MockFactory()
    monkeypatch.setattr(hardware, "pin_factory", lambda *_: pins)
    return pins


def test_off_a_pi_every_part_has_a_verdict_and_every_fault_a_remedy(examine, monkeypatch):
    monkeypatch.setattr(check_up, "WATCH_S", 6)
    status, parts = examine(camera="picamera2")
    assert status == 1
    assert {"Keys 1, 2", "Camera", "Display", "Sound", "Disk"} <= parts.keys()
    assert "Groups" not in parts
    assert all(part["remedy"] for part in parts.values() if part["health"] == "bad")
    assert "python3-picamera2" in parts["Camera"]["remedy"]


def test_a_pi_with_its_radio_off_is_told_to_set_its_country(examine, monkeypatch, tmp_path):
    (tmp_path / "model").write_text("Raspberry Pi 5")
    air = FakeNetwork()
    monkeypatch.setattr(check_up, "NetworkManager", lambda: air)
    monkeypatch.setattr(wifi, "own_address", str)
    assert examine()[1]["Wi-Fi"]["health"] == "good"
    air.switched_on = False
    verdict = examine()[1]["Wi-Fi"]
    assert verdict["health"] == "bad"
    assert "do_wifi_country" in verdict["remedy"]


def test_a_stuck_key_is_named(examine, pins, monkeypatch):
    turn = check_up._HardwareCheck._turn
    monkeypatch.setattr(debounce, "STUCK_S", 0.1)
    monkeypatch.setattr(
        check_up._HardwareCheck, "_turn", lambda *a: (turn(*a), pins.pin(9).drive_low())
    )
    _, parts = examine()
    assert (parts["Keys 1"]["health"], parts["Keys 2"]["health"]) == ("good", "bad")
    assert "warm water" in parts["Keys 2"]["remedy"]


def test_trying_the_keys_names_those_that_were_never_heard(examine, pins, monkeypatch):
    monkeypatch.setattr(check_up, "KEYS_PATIENCE_S", 0.05)
    assert examine("--keys")[1]["Seat 2"]["detail"] == "nothing from Down OK Up"


@pytest.mark.parametrize(
    ("flicker", "health"),
    [
        ((0,), None),
        ((0.3, 40, 0.3), "note"),
        ((0.95, 60, 0.3), "bad"),
        ((0.95, 60, 0), "bad"),
        ((0.9, 1e9, 0.5), "bad"),
    ],
)
def test_flicker_is_named_and_is_a_fault_if_too_deep(spoof, tmp_path, monkeypatch, flicker, health):
    monkeypatch.setattr(check_up, "time", clock := FilmClock(monkeypatch))
    clock.sleep = time.sleep  # since it also waits when the camera is off
    table = Overhead(np.random.default_rng(1), 2).frame()[:, 900:1400]
    film = cv2.VideoWriter(
        str(tmp_path / "lamp.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 15, table.shape[1::-1]
    )
    for number in range(10):
        film.write(lit(table, number, *flicker))
    film.release()
    (tmp_path / "spoof.toml").write_text('seats = 2\ncamera = {kind = "video", file = "lamp.avi"}')
    parts = {part["part"]: part for part in map(json.loads, spoof("doctor", "--json")[1])}
    assert parts.get("Light", {}).get("health") == health
    assert not health or "dimmer" in parts["Light"]["remedy"]
    assert health == "bad" or parts["Pads 1, 2"]["health"] == "good"


def test_a_slow_camera_has_its_rate_measured(spoof, tmp_path, monkeypatch):
    monkeypatch.setattr(check_up, "_FLICKER_SHOWS_S", 0.8)
    monkeypatch.setattr(check_up, "_sound", lambda _: [])
    film = cv2.VideoWriter(str(tmp_path / "slow.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 2, (64, 36))
    for _ in range(6):
        film.write(np.zeros((36, 64, 3), np.uint8))
    film.release()
    (tmp_path / "spoof.toml").write_text('seats = 2\ncamera = {kind = "video", file = "slow.avi"}')
    lines = spoof("doctor")[1]
    (at,) = (n for n, line in enumerate(lines) if "Camera: sending pictures, 2 a second" in line)
    assert "Add light" in lines[at + 1]
