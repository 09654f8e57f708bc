"""What the page for aiming says of drawn tables, whose true sizes and angles are known."""

import re

import cv2
import numpy as np
import pytest

from spoof_table.app.first_run.aiming import aim_page
from spoof_table.values.first_run import FirstRunPage, FirstRunStep, Way
from spoof_vision.draw.overhead import Lens, Overhead
from spoof_vision.reading import SHARED_PAD
from spoof_vision.set_up.inspect_pads import inspect_pads
from tests.support.laptop_lid import Lid, LidCamera

BLANK = FirstRunPage(FirstRunStep.AIM, (), "", "", "")
SEVENTY_DEGREES_PX = 1645


def overhead(height_mm, frame_px=(1920, 1080)):
    """Four pads are laid, of the six that were printed."""
    table = Overhead(np.random.default_rng(1), 4)
    table.lens = Lens(height_mm, SEVENTY_DEGREES_PX, (0.0, 0.0, 0.0), barrel=0)
    seen = inspect_pads(cv2.resize(table.frame(), frame_px), range(1, 7))
    return aim_page(BLANK, Way.OVERHEAD, seen, "", shared=False)


def test_a_low_webcam_is_told_how_high_to_go_and_there_empty_seats_hold_nothing_up():
    low = overhead(600)
    across, deep, higher = map(float, re.findall(r"\d[\d.]*", low.detail))
    assert (across, deep) == pytest.approx((84, 47), rel=0.05)
    high = overhead(600 * higher)
    assert (low.onward, high.onward) == ("Skip (Enter)", "Next (Enter)")
    assert [line.done for line in high.lines] == [True] * 4 + [False] * 2


def test_a_webcam_of_720p_is_told_to_share_a_pad():
    assert "use one shared pad" in overhead(600, (1280, 720)).detail


@pytest.mark.parametrize(
    ("degrees", "said"),
    [(35, "Lift the lid"), (45, "Found"), (55, "Tip the lid further"), (75, "Tip the lid further")],
)
def test_a_lid_is_told_which_way_to_go(degrees, said):
    seen = inspect_pads(LidCamera(Lid(degrees)).bare(), [SHARED_PAD])
    assert aim_page(BLANK, Way.LID, seen, "", shared=False).lines[0].text.startswith(said)
