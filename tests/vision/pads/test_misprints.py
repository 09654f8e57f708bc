"""Pads that were made or laid out wrongly are read rightly or named, and never miscounted."""

import cv2
import numpy as np
import pytest

from spoof_vision.draw.overhead import Lens
from spoof_vision.pads.design import COIN_PLACE_MM, COIN_PLACES_MM, OUTLINE_MM, PAD_MM, artwork
from spoof_vision.pads.finder import PadFinder
from spoof_vision.reading import Flaw, State
from spoof_vision.set_up.inspect_pads import inspect_pads
from spoof_vision.survey import survey
from spoof_vision.watching.watcher import Watcher
from tests.support.misprinted_tables import Print, Shown, Table

TWO_TIPPED, ONE_HELD = Shown(State.COINS, 2, tipped=True), Shown(State.COINS, 1)


def table_of(*prints, top="oak", lens=None):
    return Table(np.random.default_rng(2), dict(enumerate(prints, 1)), top, lens)


def found_in(frame):
    finder = PadFinder()
    finder.search(frame)
    return finder


def corners(table, place):
    return table.lens.project(table.spots[place].on_table(OUTLINE_MM - PAD_MM / 2))


def covered(frame, table, place, *, but=()):
    """With a sleeve over the pad's markers."""
    frame = frame.copy()
    for corner, (x, y) in enumerate(corners(table, place).astype(int)):
        if corner not in but:
            frame[max(y - 65, 0) : y + 65, x - 65 : x + 65] = 60
    return frame


def watched(watcher, frame, since, keen=(1, 2, 3)):
    """The last steady reading of each pad."""
    seen = [s for n in range(20) for s in watcher.watch(frame, since + n / 15, keen)]
    return {sighting.seat: sighting.reading for sighting in seen if sighting.steady}


def test_the_places_for_coins_change_nothing_but_the_baize():
    changed = (artwork(7, 1) != artwork(7, 1, plain=True)).any(axis=2)
    assert not any(np.rot90(changed, turn)[:32, :32].any() for turn in range(4))
    for x, y in COIN_PLACES_MM:
        half = COIN_PLACE_MM // 2
        assert changed[y - half, x - half]
        assert not changed[y - 15 : y + 15, x - 15 : x + 15].any()  # where the coin lies


@pytest.mark.parametrize("axis", [0, 1])
def test_every_seat_is_found_in_a_mirror(axis):
    table = table_of(*map(Print, range(1, 13)), lens=Lens(height_mm=700))
    finder = found_in(np.flip(table.bare, axis).copy())
    assert finder.mirrored
    assert not finder.doubled
    for seat in range(1, 13):
        truth = corners(table, seat)
        truth[:, 1 - axis] = table.bare.shape[axis] - 1 - truth[:, 1 - axis]
        assert np.abs(finder.places[seat].outline - truth).max() < 5


@pytest.mark.parametrize("mirrored", [False, True])
def test_markers_that_look_the_same_in_a_mirror_go_with_the_rest(mirrored):
    table = table_of(Print(3), Print(5), Print(1))
    frame = covered(covered(table.bare, table, 1, but=(0, 1)), table, 2, but=(1,))
    finder = found_in(frame[:, ::-1].copy() if mirrored else frame)
    assert {seat: place.mirrored for seat, place in finder.places.items()} == dict.fromkeys(
        (1, 3, 5), mirrored
    )
    assert not finder.doubled


def test_a_mirrored_camera_is_counted_and_its_set_up_view_is_turned_round(network):
    frame = table_of(Print(1), Print(2)).frame({1: TWO_TIPPED, 2: ONE_HELD})
    mirrored = frame[:, ::-1].copy()
    readings = watched(Watcher(network), mirrored, 0)
    assert [(r.coins, r.sure) for _, r in sorted(readings.items())] == [(2, True), (1, True)]
    turned, straight = inspect_pads(mirrored, [1, 2]), inspect_pads(frame, [1, 2])
    assert (turned.mirrored, straight.mirrored) == (True, False)
    assert turned.pads == straight.pads


@pytest.mark.parametrize("showing", [(0, 1, 2, 3), (2, 3), (1,)])
def test_a_second_copy_is_noticed_by_as_little_as_one_marker(showing):
    table = table_of(Print(1), Print(2), Print(2))
    frame = covered(table.bare, table, 3, but=showing)
    assert [pad.flaw for pad in inspect_pads(frame, [1, 2]).pads] == [None, Flaw.TWO_COPIES]


def test_two_copies_that_show_different_markers_are_not_taken_for_one():
    table = table_of(Print(2), Print(2), Print(1))
    frame = covered(covered(table.bare, table, 1, but=(0, 1)), table, 2, but=(2, 3))
    assert set(found_in(frame).doubled) == {2}


def test_a_copy_is_remembered_under_an_arm_and_forgotten_once_it_is_replaced(network):
    table, watcher = table_of(Print(1), Print(2), Print(2)), Watcher(network)
    hands = {2: TWO_TIPPED, 3: ONE_HELD}
    watched(watcher, table.bare, 0)
    for hidden in (2, 3):
        reading = watched(watcher, covered(table.frame(hands), table, hidden), 5 * hidden)[2]
        assert (reading.sure, reading.flaw) == (False, Flaw.TWO_COPIES)
    mended = watched(watcher, table_of(Print(1), Print(2), Print(3)).frame(hands), 20)
    assert (mended[2].coins, mended[2].sure, watcher.flaws) == (2, True, {})


def test_a_copy_that_is_taken_away_is_forgotten_in_time():
    finder = found_in(table_of(Print(1), Print(1)).bare)
    for now, doubled in ((10, {1}), (40, set())):
        finder.search(table_of(Print(1), Print(2, cornerless=True)).bare, now)
        assert set(finder.doubled) == doubled


@pytest.mark.parametrize("top", ["black", "walnut", "white"])
def test_pads_with_their_margins_trimmed_off_are_found(top):
    table = table_of(*(Print(seat, trimmed_mm=2 + seat) for seat in range(1, 4)), top=top)
    finder = found_in(table.bare)
    assert all(np.abs(finder.places[s].outline - corners(table, s)).max() < 8 for s in (1, 2, 3))


def test_pads_with_no_markers_left_are_named(network):
    frame = table_of(*(Print(seat, cornerless=True) for seat in (1, 2))).frame({1: TWO_TIPPED})
    (reading,) = survey(network, frame).readings.values()
    assert (reading.sure, reading.flaw) == (False, Flaw.NO_MARKERS)
    frame, watcher = table_of(Print(1), Print(2, cornerless=True)).bare, Watcher(network)
    watched(watcher, frame, 0, keen=(1, 2))
    assert watcher.flaws == {2: Flaw.NO_MARKERS}
    assert [pad.flaw for pad in inspect_pads(frame, [1, 2]).pads] == [None, Flaw.NO_MARKERS]


@pytest.mark.parametrize(
    ("scales", "flaws"),
    [
        ((1, 0.5, 1), [None, Flaw.TOO_SMALL, None]),
        ((0.5, 0.5, 1), [Flaw.TOO_SMALL, Flaw.TOO_SMALL, None]),
        ((1, 1, 0.71), [None, None, Flaw.TOO_SMALL]),
        ((1, 1, 1.41), [None, None, Flaw.TOO_LARGE]),
        ((0.94, 1, 1), [None, None, None]),
    ],
)
def test_a_pad_is_measured_against_the_others(scales, flaws):
    frame = table_of(*(Print(seat, scale) for seat, scale in enumerate(scales, 1))).bare
    assert [pad.flaw for pad in inspect_pads(frame, [1, 2, 3]).pads] == flaws


def test_a_far_pad_is_not_taken_for_a_small_one():
    frame = table_of(*map(Print, (1, 2, 3, 4)), lens=Lens(650)).bare
    size = frame.shape[1::-1]
    square = np.float32([(0, 0), (size[0], 0), size, (0, size[1])])
    from_one_side = square + np.float32([(600, 200), (-600, 200), (300, 0), (-300, 0)])
    frame = cv2.warpPerspective(frame, cv2.getPerspectiveTransform(square, from_one_side), size)
    pads = inspect_pads(frame, [1, 2, 3, 4]).pads
    assert pads[0].px_per_mm < 0.75 * pads[3].px_per_mm
    assert [(bool(pad.outline), pad.flaw) for pad in pads] == [(True, None)] * 4


@pytest.mark.parametrize("hand", [TWO_TIPPED, Shown(State.COINS, 3)])
def test_pads_that_are_all_small_are_measured_by_what_is_on_them(network, hand):
    table, watcher = table_of(*(Print(seat, 0.5) for seat in (1, 2, 3))), Watcher(network)
    watched(watcher, table.bare, 0)
    assert not watched(watcher, table.frame({1: hand}), 2)[1].sure
    assert watcher.flaws == dict.fromkeys((1, 2, 3), Flaw.TOO_SMALL)
    watched(watcher, table_of(*map(Print, (1, 2, 3))).bare, 10)
    assert not watcher.flaws


def test_small_pads_lost_under_the_hands_are_not_an_empty_table(network):
    table = table_of(Print(1, 0.3), Print(2, 0.3), top="black")
    seen = survey(network, table.frame({1: ONE_HELD, 2: Shown(State.COINS, 3)}))
    assert [reading.sure for reading in seen.readings.values()] == [False]


def test_the_seat_with_its_neighbours_number_is_not_told_that_its_markers_are_trimmed(network):
    frame, watcher = table_of(Print(1), Print(2), Print(2)).bare, Watcher(network)
    watched(watcher, frame, 0)
    assert watcher.flaws == {2: Flaw.TWO_COPIES}
    assert inspect_pads(frame, [3]).pads[0].advice.startswith("Not found")
    assert not survey(network, frame).unread_pad
