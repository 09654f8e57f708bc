"""Drawn scenes guard against regressions. `make measure` gives the accuracy."""

import cv2
import numpy as np
import pytest

from spoof_vision.counting.counter import read_crop
from spoof_vision.counting.network import VIEWS, WEIGHTS
from spoof_vision.draw.hands import Pose
from spoof_vision.reading import State
from spoof_vision.survey import survey
from tests.support.pictures import pad_with, table_top, with_coins
from training.made import ALL_CASES, Pad, made
from training.measuring.samples import SPOILERS

ASKING_IS_RIGHT = {
    "button or token",
    "palm down",
    "under two others",
    "nearly stacked",
}


def test_the_weights_are_under_five_megabytes():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.parent.glob("*.onnx")) < 5_000_000


@pytest.mark.parametrize("case", ALL_CASES)
def test_a_hard_case_is_counted_right_or_asked_about(network, case):
    results = [(s, read_crop(network, s.crop)) for s in made(case, np.random.default_rng(7), 8)]
    assert all(sample.right(reading) for sample, reading in results if reading.sure)
    assert case in ASKING_IS_RIGHT or sum(reading.sure for _, reading in results) >= 4


def test_most_stacks_are_counted_few_are_surely_miscounted_and_none_is_taken(network):
    """The sure mistakes are today's, so lower their limit as they fall. Of 100 there are 11."""
    stacks = made("nearly stacked", np.random.default_rng(7), 40)
    readings = [(stack, read_crop(network, stack.crop)) for stack in stacks]
    wrong = [reading for stack, reading in readings if not stack.right(reading)]
    assert len(wrong) <= 12
    assert sum(reading.sure for reading in wrong) <= 4
    assert not any(reading.complete() for _, reading in readings)


@pytest.mark.parametrize("how", SPOILERS)
def test_a_spoiled_picture_is_still_counted(network, how):
    crop = SPOILERS[how](np.random.default_rng(1), pad_with(2))
    assert read_crop(network, crop).answer == (State.COINS, 2)


def test_every_view_puts_a_coin_in_the_same_place(network):
    crop = with_coins(pad_with(0), [(80, 150)], 38)
    for view in range(VIEWS):
        coin = network.glance(crop, view).disc
        assert np.unravel_index(coin.argmax(), coin.shape) == pytest.approx((23, 12), abs=1)


@pytest.mark.parametrize(("pose", "passes"), [(Pose(0.05), 3), (Pose(1), 1)], ids=["palm", "fist"])
def test_a_plain_hand_takes_few_passes(network, pose, passes):
    before = network.passes
    assert read_crop(network, Pad(np.random.default_rng(1)).hand(pose).crop).sure
    assert network.passes - before == passes


@pytest.mark.parametrize("x", [-3, 3])
def test_a_coin_cut_by_the_edge_is_unsure(network, x):
    assert not read_crop(network, with_coins(pad_with(1), [(x, 140)], 40)).sure


@pytest.mark.parametrize(("radius_px", "sure"), [(6, True), (30, False)])
def test_glare_that_could_hide_a_coin_is_asked_about(network, radius_px, sure):
    lamp = cv2.circle(np.zeros((256, 256, 3), np.uint8), (170, 170), radius_px, (255,) * 3, -1)
    glare = cv2.convertScaleAbs(cv2.GaussianBlur(lamp, (0, 0), 14), alpha=2)
    crop = cv2.add(with_coins(pad_with(0), [(80, 90)], 38), glare)
    reading = read_crop(network, crop)
    assert (reading.coins, reading.sure) == (1, sure)


@pytest.mark.parametrize(
    "crop",
    [
        np.zeros((256, 256, 3), np.uint8),
        np.full((256, 256, 3), 255, np.uint8),
        np.full((256, 256, 3), (120, 150, 200), np.uint8),
        np.random.default_rng(1).integers(0, 256, (256, 256, 3), np.uint8),
        pad_with(2) // 30,
    ],
    ids=["black", "white", "flat", "static", "nearly dark"],
)
def test_a_picture_of_nothing_it_knows_is_unsure(network, crop):
    assert not read_crop(network, crop).sure


@pytest.mark.parametrize(
    ("size", "across_px"),
    [((4000, 3000), 190), ((3000, 4000), 900), ((640, 480), 36), ((1920, 1080), 300)],
)
def test_a_snapshot_is_counted_at_whatever_scale_it_comes(network, size, across_px):
    places = np.multiply([(0.25, 0.3), (0.72, 0.4), (0.45, 0.75)], size)
    picture = cv2.GaussianBlur(
        with_coins(table_top(*size), places, across_px), (0, 0), across_px / 90
    )
    (reading,) = survey(network, picture).readings.values()
    assert (reading.coins, reading.sure) == (3, True)
    for coin in reading.rings:
        assert np.hypot(*(places - (coin.x, coin.y)).T).min() < across_px / 4
