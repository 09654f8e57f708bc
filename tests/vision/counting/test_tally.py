"""How the heaps on a pad add up, given what the networks are told to say."""

import numpy as np
import pytest

from spoof_vision.counting.heap import HEAP_PX, Contents, Heap, HeapLook, bump, heaps_of
from spoof_vision.counting.judge import Evidence, Peak
from spoof_vision.counting.network import HandShape
from spoof_vision.counting.tally import Tally
from spoof_vision.reading import Coin, State

NOTHING, ONE, TWO, THREE = Contents


def disc(x, height=0.9, *, in_view=True, stack=0.0):
    return Peak(Coin(x, 128, 18), in_view, height, height, stack=stack)


def tally(heaps, hand=HandShape.OPEN):
    """`heaps` gives, for each heap's discs, what a close look says: one thing, or two alike."""
    said = {discs[0].coin: np.atleast_1d(contents) for discs, contents in heaps.items()}

    def look(heap, view):
        chances = np.full(len(Contents), 1e-4)
        chances[said[heap.discs[0]]] = 1 / len(said[heap.discs[0]])
        window, top = heap.window(np.eye(2)), heap.discs[0]
        centres = bump(window @ (top.x, top.y, 1)) + 2 * bump(window @ (top.x, top.y + 5, 1))
        return HeapLook(np.log(chances), centres, window)

    peaks = [peak for discs in heaps for peak in discs]
    evidence = Evidence(peaks, np.eye(len(HandShape))[hand], (128, 128), True, True, True)
    return Tally.of(evidence, look, views=3)


def answer(heaps, hand=HandShape.OPEN):
    reading = tally(heaps, hand).reading()
    return reading.answer if reading.sure else "asks"


def test_one_disc_can_be_guessed_to_be_a_heap_of_three_and_each_coin_is_ringed():
    reading = tally({(disc(100),): THREE}).reading()
    assert (reading.coins, reading.sure, len(reading.rings)) == (3, False, 3)


def test_a_coin_that_only_the_close_look_sees_may_be_a_shadow():
    assert answer({(disc(60),): TWO}) == "asks"
    assert answer({(disc(60),): TWO, (disc(180),): ONE}) == "asks"
    assert answer({(disc(60), disc(80, 0.22)): TWO, (disc(180),): ONE}) == "asks"
    assert answer({(disc(60), disc(80)): TWO, (disc(180),): ONE}) == (State.COINS, 3)


def test_a_disc_that_the_close_look_doubts_may_be_a_lamps_reflection():
    heaps = {(disc(60),): (NOTHING, ONE), (disc(120),): ONE, (disc(180),): ONE}
    assert answer(heaps) == "asks"


def test_heaps_add_up():
    assert answer({(disc(60),): ONE, (disc(180),): ONE}) == (State.COINS, 2)


def test_doubt_between_one_and_two_is_asked_about():
    assert answer({(disc(100, stack=0.5),): (ONE, TWO)}) == "asks"


def test_doubt_that_cannot_change_the_capped_count_is_not():
    heaps = {(disc(60), disc(80)): TWO, (disc(180, stack=0.5),): (ONE, TWO)}
    assert answer(heaps) == (State.COINS, 3)


def test_a_doubtful_disc_is_asked_about_unless_three_coins_lie_beside_it():
    doubtful = {(disc(60, 0.5),): (NOTHING, ONE)}
    assert answer({(disc(180), disc(200)): TWO} | doubtful) == "asks"
    assert answer({(disc(160), disc(180), disc(200)): THREE} | doubtful) == (State.COINS, 3)


def test_a_close_look_dismisses_a_faint_disc_but_cannot_make_a_coin_of_it():
    assert answer({(disc(100, 0.45),): NOTHING}) == (State.PALM, 0)
    assert answer({(disc(100, 0.45),): ONE}) == "asks"


def test_a_coin_cut_by_the_edge_may_not_be_this_players():
    assert answer({(disc(2, in_view=False),): ONE}) == "asks"


@pytest.mark.parametrize("hand", [HandShape.CLOSED, HandShape.PARTIAL])
def test_fingers_may_hide_more_unless_three_show(hand):
    assert answer({(disc(100), disc(120)): TWO}, hand) == "asks"
    assert answer({(disc(100), disc(120), disc(140)): THREE}, hand) == (State.COINS, 3)


def test_a_plain_heap_takes_one_view_and_three_coins_end_the_looking():
    seen = tally({(disc(40), disc(60), disc(80)): THREE, (disc(200),): ONE}).heaps
    assert [len(heap.looks) for heap in seen] == [1, 0]


def test_a_heap_that_was_not_looked_at_leaves_a_low_count_unsure():
    faint = {(disc(20 + 40 * n, 0.25),): NOTHING for n in range(7)}
    assert answer(faint) == "asks"


def test_discs_that_touch_are_one_heap_of_three_at_most():
    row = [Coin(30 * n, 100, 18) for n in range(4)] + [Coin(220, 100, 18)]
    assert [len(heap.discs) for heap in heaps_of(row)] == [3, 1, 1]


def test_a_neighbouring_heap_is_blanked_so_that_it_is_not_counted_twice():
    crop = np.random.default_rng(0).integers(0, 256, (256, 256, 3), np.uint8)
    heap, _ = heaps_of([Coin(100, 100, 18), Coin(140, 100, 18)])
    window = heap.window(np.eye(2))
    picture = heap.cut_out(crop, window)
    (own, neighbour) = (round((window @ (x, 100, 1))[0]) for x in (100, 132))
    assert picture[:, HEAP_PX // 2, own].any()
    assert not picture[:, HEAP_PX // 2, neighbour].any()


def test_rings_go_where_the_map_has_its_bumps_whichever_way_the_view_was_turned():
    coins, window = [(92, 104), (108, 96)], Heap((Coin(100, 100, 18),)).window(np.eye(2)[::-1])
    centres = sum(bump(window @ (x, y, 1)) for x, y in coins)
    rings = HeapLook(np.zeros(len(Contents)), centres, window).rings(2, 18)
    assert np.allclose(sorted((ring.x, ring.y) for ring in rings), coins, atol=3)
