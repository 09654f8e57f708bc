import json
import sys

import cv2
import numpy as np
import pytest

from spoof_vision.reading import Reading, State
from tests.support.pictures import pad_with, table_top, with_coins
from training import measure
from training.measuring import rates
from training.measuring.samples import Sample


def sample(state, coins=0, group=""):
    return Sample("", group, np.zeros(0), state, coins)


def test_wilsons_interval_matches_published_values():
    assert rates.Rate(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert rates.Rate(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)


def test_counts_are_capped_and_clutter_can_only_be_wrong():
    results = [
        (sample("coins", 7), Reading(State.COINS, 4)),
        (sample("palm"), Reading(State.FIST, sure=False)),
        (sample("coins", 2), Reading(State.COINS, 2)),
        (sample("clutter"), Reading(State.COINS, 3)),
        (sample("clutter"), Reading(State.COINS, 1)),
        (sample("clutter"), Reading(State.BARE)),
    ]
    taken, misled, right = (cell.split()[0] for cell in rates.row("all", results).split("|")[2:5])
    assert (taken, misled, right) == ("1/3", "1/6", "2/3")


@pytest.mark.parametrize(
    ("truth", "reading", "right"),
    [
        (sample("back"), Reading(State.FIST), True),
        (sample("back"), Reading(State.PALM), False),
        (sample("fist", 2), Reading(State.FIST), True),
        (sample("fist", 2), Reading(State.COINS, 2), False),
        (sample("fist", 2, "half open"), Reading(State.COINS, 2), True),
        (sample("fist", 2, "half open"), Reading(State.COINS, 1), False),
    ],
)
def test_a_hidden_hand_is_a_fist_and_a_half_open_one_may_be_counted(truth, reading, right):
    assert truth.right(reading) == right


def test_one_command_measures_the_counter_beside_the_baseline(tmp_path, monkeypatch, capsys):
    def folder(name, picture, **label):
        (tmp_path / name).mkdir()
        cv2.imwrite(str(tmp_path / name / "a.png"), picture)
        label |= {"file": "a.png", "state": "coins", "in_hand": False, "source": "thai-drawn"}
        (tmp_path / name / "labels.jsonl").write_text(json.dumps(label))

    folder("train", with_coins(table_top(300, 300), [(150, 150)], 60), circles=[[150, 150, 30]])
    folder("dev", pad_with(3), coins=1)  # mislabelled, to show that a mistake is counted
    monkeypatch.setattr(sys, "argv", ["measure", str(tmp_path)])
    measure.main()
    counter, circles = capsys.readouterr().out.splitlines()[2:4]
    assert [cell.split()[0] for cell in counter.split("|")[2:5]] == ["0/1", "1/1", "0/1"]
    assert circles.startswith("| dev: HoughCircles")
