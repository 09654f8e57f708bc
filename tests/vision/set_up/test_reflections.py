"""A lamp's reflection is named in the set-up view, and drawn coins and hands are not."""

import cv2
import numpy as np
import pytest

from spoof_vision.draw.overhead import Overhead
from spoof_vision.draw.punter import Punter
from spoof_vision.set_up.inspect_pads import inspect_pads


@pytest.fixture(scope="module")
def table():
    return Overhead(np.random.default_rng(1), 2)


def advice(frame):
    (pad,) = inspect_pads(np.ascontiguousarray(frame[800:, 900:1400]), [2]).pads
    return pad.advice


@pytest.mark.parametrize("at_mm", [(0, -30), (20, 10), (-60, 25)])
@pytest.mark.parametrize(
    ("lamp", "strength", "across_mm", "soft_px"),
    [((225, 250, 255), 0.6, 22, 1), ((255, 255, 255), 1, 18, 1), ((255, 245, 235), 0.7, 30, 7)],
)
def test_a_reflection_the_size_of_a_coin_is_glare(table, at_mm, lamp, strength, across_mm, soft_px):
    frame = table.frame()
    (middle,) = table.lens.project(table.spots[2].on_table([at_mm])).astype(int)
    spot = cv2.circle(np.zeros(frame.shape[:2], np.float32), middle, int(across_mm * 0.8), 1, -1)
    spot = strength * cv2.GaussianBlur(spot, (0, 0), soft_px)[..., None]
    assert advice((frame + spot * (np.float32(lamp) - frame)).astype(np.uint8)).startswith("Glare")


@pytest.mark.parametrize("tone", range(6))
def test_coins_and_hands_are_not_glare(table, tone):
    dice = np.random.default_rng(tone)
    punter = Punter(dice, 2, tone)
    for _ in range(3):
        showing = punter.showing(dice, 3)
        assert not advice(table.frame(showing.coins))
    assert "Glare" not in advice(table.frame(punter.things(showing, 1, 1)))
