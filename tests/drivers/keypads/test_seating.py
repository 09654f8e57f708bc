"""Giving keypads their seats."""

from spoof_table.drivers.keypads.protocol import Tone
from spoof_table.values.inputs import Button
from tests.support.mock_keypad import MockKeypad

OK = Button.OK


def test_new_keypads_are_seated_by_going_round_and_remember_it(bench, keypad):
    first, second, third = bench.plug(keypad(), keypad(), keypad())
    for seat, each in enumerate((second, third, first), 1):
        assert bench.seats.seating.prompt == f"New keypad: press OK at seat {seat}"
        bench.press(each, OK, OK)  # a double tap, which must not sit anybody down
    assert (bench.seats.seating.prompt, bench.presses) == (None, [])
    bench.wait(1)
    identities = {each.seat: each.identity for each in (first, second, third)}
    assert len(set(identities.values())) == 3
    for each in (first, second, third):
        each.reset()
    bench.restart()
    bench.wait(1)
    bench.press(first, 5)
    assert {each.seat: each.identity for each in (first, second, third)} == identities
    assert bench.presses == [(3, 5)]


def test_a_keypad_from_another_table_is_new_and_blinks_while_the_rest_play_on(bench):
    one, _, visitor = bench.plug(MockKeypad(1), MockKeypad(2), MockKeypad(8))
    lamps = set()
    bench.each_turn.append(lambda: lamps.add(visitor.lamp))
    bench.press(one, OK)
    bench.wait(1)
    assert (bench.seats.seating.prompt, lamps) == ("New keypad: press OK at seat 3", {True, False})
    bench.press(visitor, Button.MENU)
    assert (visitor.seat, bench.presses) == (3, [(1, OK)])
    assert list(visitor.tones) == [Tone.GOOD.value]


def test_with_seats_to_spare_it_can_key_any_that_is_free(bench):
    _, new = bench.plug(MockKeypad(1), MockKeypad())
    assert (
        bench.seats.seating.prompt
        == "New keypad: press OK at seat 2, or key its seat number and OK"
    )
    bench.press(new, 1, OK, 1, 2, OK, 0, OK)
    assert (new.seat, list(new.tones)) == (0, [Tone.BAD.value] * 3)
    bench.press(new, 2, Button.BACK, 3, OK)
    assert (new.seat, bench.presses) == (3, [])


def test_digits_knocked_long_ago_are_forgotten(bench):
    (new,) = bench.plug(MockKeypad())
    bench.press(new, 3)
    bench.wait(6)
    bench.press(new, OK)
    assert new.seat == 1


def test_one_keypad_too_many_takes_nobodys_seat(bench):
    *_, spare = bench.plug(*map(MockKeypad, (1, 2, 3, 0)))
    bench.press(spare, OK)
    assert bench.seats.seating.prompt == "New keypad: every seat has one already"
    assert (spare.seat, bench.heard) == (0, [])


def test_when_two_claim_one_seat_it_says_so_and_asks_which_is_which(bench, keypad):
    _, wrong, right = bench.plug(MockKeypad(1), keypad(3), keypad(3))
    assert (
        bench.seats.seating.prompt == "Two keypads claim seat 3: press OK on the one that is there"
    )
    assert bench.troubles == {3: "more than one claims the seat"}
    bench.press(right, OK)
    assert bench.seats.seating.prompt == "New keypad: press OK at seat 2"
    bench.press(wrong, OK, 2)
    bench.press(right, 3)
    assert (wrong.seat, right.seat, bench.seats.seating.prompt) == (2, 3, None)
    assert (bench.presses, bench.troubles) == ([(2, 2), (3, 3)], {})


def test_a_new_keypad_cannot_answer_a_question_put_to_two_others(bench):
    *_, new = bench.plug(MockKeypad(2), MockKeypad(2), MockKeypad())
    bench.press(new, OK)
    assert new.seat == 0
    assert bench.seats.seating.prompt.startswith("Two keypads claim seat 2")


def test_copies_of_one_keypad_get_identities_of_their_own(bench):
    first, second = bench.plug(MockKeypad(1, 0xC0FFEE), MockKeypad(2, 0xC0FFEE))
    assert first.identity != second.identity
    assert 0xC0FFEE in (first.identity, second.identity)


def test_reseating_asks_everyone_again_even_one_that_was_unplugged(bench):
    one, two, three = bench.plug(*map(MockKeypad, (1, 2, 3)))
    bench.unplug(three)
    bench.wait(0.1)
    bench.seats.seating.reseat()
    bench.press(two, OK)
    bench.plug(three)
    assert bench.seats.seating.prompt == "New keypad: press OK at seat 2"
    bench.press(three, OK)
    bench.press(one, OK)
    bench.unplug(two)
    bench.wait(1.1)
    bench.plug(two)
    assert [each.seat for each in (one, two, three)] == [3, 1, 2]
    assert (bench.seats.seating.prompt, bench.presses, bench.troubles) == (None, [], {})
