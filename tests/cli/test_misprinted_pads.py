"""What `spoof count`, `spoof doctor` and the screen say of pads that were made wrongly."""

import json
import time
from contextlib import closing

import cv2
import numpy as np
import pytest

from spoof_table.app.hardware import check_up
from spoof_table.app.running_table import RunningTable
from spoof_table.settings.last_good import checked
from spoof_vision.reading import State
from tests.support.misprinted_tables import Print, Shown, Table

HANDS = {1: Shown(State.COINS, 2, tipped=True), 2: Shown(State.COINS, 1, tipped=True)}


def frame_of(*prints):
    return Table(np.random.default_rng(2), dict(enumerate(prints, 1))).frame(HANDS)


@pytest.fixture
def film(tmp_path, monkeypatch):
    """Makes a frame the table's camera."""

    def save(frame):
        fourcc = cv2.VideoWriter.fourcc(*"MJPG")
        video = cv2.VideoWriter(str(tmp_path / "table.avi"), fourcc, 15, frame.shape[1::-1])
        for _ in range(5):
            video.write(frame)
        video.release()
        settings = tmp_path / "spoof.toml"
        settings.write_text('seats = 2\ncamera = { kind = "video", file = "table.avi" }\n')
        return settings

    monkeypatch.setattr(check_up, "WATCH_S", 20)
    return save


@pytest.mark.parametrize(
    ("prints", "flaws", "said"),
    [
        ((Print(1), Print(1)), ["two_copies"], "Pad 1: two pads have this number"),
        ((Print(1, 0.5), Print(2, 0.5)), ["too_small"] * 2, "Pads 1, 2: printed too small"),
        ((Print(1), Print(2, cornerless=True)), [None], "do not trim off their white margins"),
    ],
)
def test_count_names_the_flaw(spoof, tmp_path, prints, flaws, said):
    cv2.imwrite(str(tmp_path / "a.jpg"), frame_of(*prints))
    status, out, (remark,) = spoof("count", "a.jpg", "--json")
    lines = [json.loads(line) for line in out]
    assert [(line.get("flaw"), line["sure"]) for line in lines] == [(f, not f) for f in flaws]
    assert (status, said in remark) == (0, True)


def test_count_reads_a_mirrored_picture_and_says_so(spoof, tmp_path):
    cv2.imwrite(str(tmp_path / "a.jpg"), frame_of(Print(1), Print(2))[::-1])
    assert spoof("count", "a.jpg") == (
        0,
        ["a.jpg, seat 1: 2 coins", "a.jpg, seat 2: 1 coin"],
        ["spoof: a.jpg: The picture is mirrored, and has been turned round."],
    )


def test_the_doctor_says_once_that_no_pad_is_in_view(spoof, film):
    film(np.full((720, 1280, 3), 90, np.uint8))
    status, out, _ = spoof("doctor", "--json")
    pads = [it["detail"] for it in map(json.loads, out) if it["part"].startswith("Pad")]
    assert (status, pads) == (1, ["none is in view"])


def test_the_doctor_names_a_mirrored_camera_and_pads_that_are_all_small(spoof, film):
    film(frame_of(Print(1, 0.5), Print(2, 0.5))[:, ::-1].copy())
    status, out, _ = spoof("doctor", "--json")
    parts = {finding["part"]: finding for finding in map(json.loads, out)}
    assert (status, parts["Picture"]["health"]) == (1, "note")
    assert (parts["Pad 2"]["detail"], parts["Pad 2"]["remedy"]) == (
        "printed too small",
        "Print it again at 100%.",
    )


def test_the_screen_names_two_copies_before_anyone_has_played(film, tmp_path):
    settings = checked(film(frame_of(Print(1), Print(1))))
    said = "Pad 1: two pads have this number; give each seat its own."
    with closing(RunningTable(settings, tmp_path, lambda _: None, time.monotonic)) as table:
        until = time.monotonic() + 20
        while said not in (troubles := table.turn().troubles) and time.monotonic() < until:
            time.sleep(0.05)
    assert said in troubles
