"""The shared pad from close by and aslant, with part of it out of the frame."""

import pytest

from benchmarks.lid import outcomes
from spoof_vision.reading import SHARED_PAD, Flaw
from spoof_vision.watching.watcher import Watcher
from tests.support.laptop_lid import Lid, LidCamera


def test_a_narrow_camera_that_sees_only_the_far_markers_counts_every_hand(network):
    lid = Lid(45, length_mm=240, view_degrees=66)
    assert set(outcomes(network, lid, seed=15)) == {"right"}


@pytest.mark.parametrize("rows", [330, 400])
def test_a_pad_with_a_square_out_of_the_frame_is_named_and_never_sure(network, rows):
    camera, watcher = LidCamera(Lid()), Watcher(network)
    frame = camera.showing(1)[:rows]
    seen = [it for now in range(3) for it in watcher.watch(frame, now, [SHARED_PAD])]
    assert watcher.flaws == {SHARED_PAD: Flaw.OUT_OF_VIEW}
    assert seen[-1].steady
    assert not seen[-1].reading.sure


def test_a_marker_that_the_frame_cuts_through_is_not_a_coin(network):
    lid = Lid(45, length_mm=200, view_degrees=66, raised_mm=50)
    assert set(outcomes(network, lid, seed=1)) == {"right"}
