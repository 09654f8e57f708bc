"""A tap is acted on once, means what its button said, and gives nothing away."""

from concurrent.futures import Future
from random import Random

import pytest

from spoof_table.rules.house import PRESETS, House
from spoof_table.values.phones import Place, Role, Tap
from spoof_table.words import prompts
from spoof_vision.reading import Reading, Sighting, State
from tests.support.keypad_phone import KeypadPhone, seated


def test_a_tap_that_arrives_twice_is_acted_on_once(table):
    ann, _ = seated(table, "Ann", "Bob")
    tap = ann.tap("Menu").aim_at("Add a house player")
    table.session.phones.hear((ann.secret, tap))
    assert "Too late" in ann.ask(tap).view.refusal
    assert len(table.referee.evening.present) == 3


def test_one_phones_ticket_is_no_good_to_another(table):
    ann, bob = seated(table, "Ann", "Bob")
    bob.ask(ann.tap("Start the game").aim_at(3))
    assert not table.all("call")


def test_a_late_call_is_neither_a_hand_nor_the_next_rounds_call(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Start the game", 0)
    late = bob.aim_at(3)
    bob.tap(1)
    assert "Too late" in bob.ask(late).view.refusal
    assert table.view.seats[1].prompt != "keyed"
    for seat in (1, 2):
        table.show(seat, 2)
    table.wait(3)
    assert "3" in bob.labels
    assert "Too late" in bob.ask(late).view.refusal
    assert table.all("call", "call") == [0, 1]


def test_a_tap_is_late_if_the_question_changed_while_it_was_in_the_queue(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Start the game", 3)
    answer_to_three = bob.aim_at(2)
    table.session.phones.hear((ann.secret, ann.aim_at("Take my call back")))
    assert "Too late" in bob.ask(answer_to_three).view.refusal


def test_a_button_stays_good_while_others_play(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Start the game", 3)
    bob.tap(2)
    slow = bob.aim_at(2)
    ann.tap(1)
    table.wait(2)
    assert not bob.ask(slow).view.refusal


def test_a_tap_is_never_taken_for_a_stray_key_or_added_to_one(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Start the game")
    table.press(1, 1)
    ann.tap(2)
    bob.tap(1, 1)
    assert (table.all("call", "call"), table.view.seats[1].prompt) == ([2, 1], "keyed")


def test_a_tapped_hand_that_differs_from_the_camera_needs_another_phone(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Start the game", 3)
    bob.tap(2)
    table.show(1, 1)
    table.wait(1.5)
    ann.tap(2, 3)
    table.show(2, 0)
    table.wait(0.2)
    assert [button.label for button in ann.buttons(Place.AGREE)] == ["Withdraw"]
    assert [button.label for button in bob.buttons(Place.AGREE)] == ["Yes", "No"]
    bob.tap("Yes")
    table.wait(3)
    assert table.all("total", "hands") == [{"Ann": 3, "Bob": 0}]


@pytest.mark.parametrize("reveal", ["together", "in_turn"])
def test_phones_are_told_the_same_whatever_is_held_until_the_table_shows_it(
    stored_table, tmp_path, reveal
):
    def told(coins):
        table = stored_table(pins={}, house=House().set("reveal", reveal))
        table.seat()
        for seat in table.referee.seats:
            table.session.loop.post(Sighting(seat, Reading(State.BARE)))
        phones, heard = seated(table, "Ann", "Bob", "Cat"), []
        phones[0].tap("Start the game")
        for phone, call in zip(phones, (4, 5, 6), strict=True):
            if phone is not phones[-1] or reveal == "in_turn":
                phone.tap(call)
            table.show(3, coins)
            table.wait(1.5)
            views = [p.told for p in phones]
            heard.append((table.api.view().seats, table.api.view().sum, views))
        return heard

    assert told(1) == told(3)


def test_a_phone_hears_of_a_result_only_once_it_is_stored(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Start the game", 3)
    bob.tap(2)
    for seat in (1, 2):
        table.show(seat, 1)
    loop, stored = table.session.loop, Future()
    loop.waits_for_the_disk, loop._store = False, lambda _: stored
    table.wait(3.8)
    assert table.referee.evening.between_games
    assert "Play again" not in ann.labels
    stored.set_result(None)
    table.wait(0.1)
    assert "Play again" in ann.labels


STRAY_KEYS = (prompts.PICK_FIRST, prompts.HOLD_TO_AGREE, prompts.HOLD_AGAIN, prompts.BACK_ONCE)
WRONG_KEY = (*STRAY_KEYS, prompts.NOT_YET, prompts.NOTHING_TO_FIX, "no need")


@pytest.mark.parametrize("seed", range(len(PRESETS)))
def test_whatever_is_tapped_each_button_does_what_it_says(no_camera, seed):
    table = no_camera
    dice, spent = Random(seed), []
    table.referee.agree(House().set("preset", [*PRESETS][seed % len(PRESETS)]))
    phones = [*seated(table, "Ann", "Bob", "Cat"), KeypadPhone(table, "Dai")]
    for _ in range(500):
        phone = dice.choice([p for p in phones if p.due] * 6 + phones)
        if not phone.view.seat and phone.open_seats:
            phone.join(dice.choice([*phone.open_seats]), phone.secret)
        view, evening, calls = phone.view, table.referee.evening, len(table.all("call"))
        buttons = [b for b in phone.buttons() if b.role is not Role.TAKEN]
        if not buttons or dice.random() < 0.1:
            table.wait(dice.choice((0.5, 2)))
            continue
        minor = phone.buttons(Place.MINOR)
        (button,) = dice.choices(buttons, [1 if b in minor else 6 for b in buttons])
        calling = button in phone.buttons(Place.CALL) and "Call for" not in phone.title
        if button in minor and dice.random() < 0.7:
            table.wait(0.5)
            continue
        for request in (Tap(button.ticket), *spent[-20:]):
            table.session.phones.hear((phone.secret, request))
        table.session.turn(table.now)
        spent.append(Tap(button.ticket))
        assert not any(said.lower() in table.view.notice.lower() for said in WRONG_KEY), button
        made = [*zip(table.all("call"), table.all("call", "call"), strict=True)][calls:]
        made = [call for call in made if call[0] in ("Ann", "Bob", "Cat", "Dai")]
        if calling:
            assert made == [(view.name, int(button.label))], (view, evening.round)
        else:
            assert not made or button.label == "Yes"  # to a fixed call
        table.wait(0.1)
        assert not any(said.lower() in table.view.notice.lower() for said in WRONG_KEY), button
    assert len(table.all("total", "total")) > 3
