"""Whatever a camera reports, a hand moves only as the rule book lets it."""

from random import Random

import pytest

from spoof_table.referee.reveal.doubts import doubt_about
from spoof_table.referee.reveal.pads import Pads
from spoof_table.referee.reveal.shown_hand import Progress, ShownHand, after
from spoof_vision.reading import SHARED_PAD, Sighting, State
from tests.support.pub import reading_of

SEEN = (
    "0 0? 1 1 1 2 2 2 3 1h 2h 1p 2p 4p 1? 2? 3? ? fist bare bare moving moving "
    "1/covered 2/covered fist/covered fist/neighbour bare/dark 3/flicker 1/glare"
)
MOVES = {
    Progress.UNSEEN: "GUESSED LAID COUNTED",
    Progress.GUESSED: "LAID COUNTED GONE",
    Progress.LAID: "GUESSED COUNTED SHORT GONE LATE",
    Progress.SHORT: "GUESSED LAID COUNTED",
    Progress.COUNTED: "GUESSED LAID GOING CLEARED LATE",
    Progress.GOING: "CLEARED LATE",
    Progress.CLEARED: "LATE",
    Progress.LATE: "CLEARED",
    Progress.GONE: "",
}


def steps(seed):
    """Each is the hand before and after, the look, the time and the most that a hand holds."""
    dice, pads, hand, now = Random(seed), Pads(), ShownHand(), 0.0
    most, pad = dice.choice((1, 3, 3, 3)), dice.choice((1, 1, SHARED_PAD))
    for _ in range(10):
        reading = reading_of(dice.choice(SEEN.split()))
        steady = reading.state is not State.MOVING and dice.random() < 0.9
        pads.see(Sighting(pad, reading, steady, rested=steady and dice.random() < 0.6), now)
        for _ in range(dice.choice((1, 1, 2, 5))):
            was, hand = hand, after(hand, pads.look(pad), now, most)
            yield was, hand, pads.look(pad), now, most
            now += dice.uniform(0, 2)


@pytest.fixture(scope="module")
def everything():
    return [step for seed in range(1500) for step in steps(seed)]


def test_a_hand_reaches_every_stage_and_only_by_the_moves_that_are_allowed(everything):
    made = {(was.stage, hand.stage) for was, hand, *_ in everything if was.stage != hand.stage}
    assert {to for _, to in made} == {*Progress} - {Progress.UNSEEN}
    assert made <= {(stage, Progress[to]) for stage in MOVES for to in MOVES[stage].split()}


def test_the_same_look_again_changes_nothing(everything):
    for was, hand, look, now, most in everything:
        assert after(hand, look, now, most) == hand or was.stage is Progress.LATE


def test_a_count_comes_only_from_a_complete_sighting_and_is_never_less_than_was_seen(everything):
    for was, hand, look, _, most in everything:
        if hand.stage is Progress.COUNTED and (not was.counted or hand.coins != was.coins):
            seen = look.sighting
            assert seen.steady
            assert seen.reading.complete(most)
            assert hand.coins == min(seen.reading.coins, most) >= was.surely
            assert hand.coins in (0, most) or seen.rested
            assert hand.coins or was.stage is Progress.UNSEEN


def test_putting_away_and_silence_never_change_a_count(everything):
    for was, hand, look, _, most in everything:
        if was.counted and min(look.coins, most) <= was.coins:
            assert (hand.counted, hand.coins) == (True, was.coins)
        if was.stage is Progress.LATE and hand.counted:
            assert hand.coins == was.surely < was.coins


def test_a_hand_that_could_grow_never_stands_while_its_pad_is_out_of_view(everything):
    for _, hand, look, _, most in everything:
        reading = look.reading
        hidden = reading.hindrance or reading.state in (State.MOVING, State.FIST)
        if hidden and hand.stage is Progress.COUNTED and 0 < hand.coins < most:
            assert not hand.stands(look, most)


def test_within_ten_seconds_a_hand_stands_or_its_seat_is_asked(everything):
    for _, hand, look, now, most in everything:
        later = after(hand, look, now + 10.01, most)
        if later.stage is not Progress.LATE and not later.stands(look, most):
            assert doubt_about(later, look, None, now, now + 10.01)
