"""Who may have a seat, and for how long."""

import pytest

from spoof_table.app.page.phones import HOLDS_FILE
from spoof_table.rules import moves
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, KeypadReport
from spoof_table.values.phones import Join, Place, Tap
from spoof_table.values.view import JoinCode
from tests.support.keypad_phone import KeypadPhone, seated


def names(table):
    return {seat.number: seat.name for seat in table.view.seats if seat.name}


def pass_time(table, seconds):
    table.now += seconds
    table.wait(0.1)


def test_only_the_tables_own_screen_has_the_code(table):
    table.session.page.address = "http://table/"
    (ann,) = seated(table, "Ann")
    code = table.session.page.codes.shown
    assert (table.view.address, table.view.join_code) == (
        f"http://table/join/{code}",
        JoinCode.LARGE,
    )
    assert code not in repr((table.api.view(), table.api.findings(), ann.view))


@pytest.mark.parametrize(
    ("seat", "name", "why"),
    [(1, "Cat", "taken"), (7, "Cat", "taken"), (2, "ANN", "already"), (2, "x" * 41, "1 to 40")],
)
def test_a_seat_or_a_name_that_cannot_be_had_is_refused_on_that_phone_alone(table, seat, name, why):
    seated(table, "Ann")
    assert why in KeypadPhone(table, "b").join(seat, name).view.refusal
    assert (names(table), table.view.notice) == ({1: "Ann"}, "")


def test_a_phone_has_one_seat_and_need_give_no_name(table):
    phone = KeypadPhone(table, "a").join(3, "  ")
    assert "already has a seat" in phone.join(4, "Ann").view.refusal
    assert names(table) == {3: "Seat 3"}


def test_a_locked_phone_keeps_its_seat_and_nobody_calls_for_it(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Start the game").lock()
    assert bob.labels == ["Menu"]
    ann.wake()
    assert not [label for label in bob.tap("Menu").labels if "dead" in label]
    ann.tap(3)
    assert table.all("call") == ["Ann"]


def test_phones_get_their_seats_back_after_a_power_cut(table, stored_table):
    ann, _ = seated(table, "Ann", "Bob")
    ann.tap("Start the game")
    before_the_cut = ann.aim_at(3)
    table = stored_table(pins={})
    ann = KeypadPhone(table, "Ann")
    assert "Too late" in ann.ask(before_the_cut).view.refusal
    bob = KeypadPhone(table, "Bob").tap(0)
    ann.tap(1, 2)
    assert bob.title == "Your call"
    assert "Ann" not in (table.folder / HOLDS_FILE).read_text().replace('"Ann":', "")


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"Ann": {"player": 2, "digest": ""}}', b"\xff"])
def test_a_damaged_list_of_phones_costs_only_a_scan(table, stored_table, damage):
    seated(table, "Ann", "Bob")[0].tap("Start the game")
    table.session.background.submit(int).result()
    (table.folder / HOLDS_FILE).write_bytes(damage)
    ann = KeypadPhone(stored_table(pins={}), "Ann")
    assert not ann.view.seat
    ann.join(1).table.agree(1)  # on the host's keyboard
    assert ann.due


def test_a_phone_follows_its_player_to_another_seat_and_to_the_bar(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Menu", "Swap seats", "Bob")
    bob.tap("Yes")
    assert (ann.view.seat, bob.view.seat) == (2, 1)
    ann.tap("Menu", "Step away")
    assert "already" in KeypadPhone(table, "c").join(3, "Ann").view.refusal
    ann.tap("I am back")
    assert "Start the game" in ann.labels


def test_leaving_frees_the_seat_and_so_does_a_new_table(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Menu", "Leave for the night", "Yes")
    assert (ann.view.seat, ann.open_seats[1]) == (None, "Free")
    bob.tap("Menu", "New table", "Yes")
    ann.ask(Join(2, "Ann"))
    assert (ann.view.seat, bob.view.seat, names(table)) == (2, None, {2: "Ann"})


def test_a_phone_that_has_gone_is_played_round_and_then_freed(table):
    ann, bob, cat = seated(table, "Ann", "Bob", "Cat")
    ann.tap("Start the game", 4)
    bob.lock()
    pass_time(table, 61)
    ann.tap("Play on without Bob")
    cat.tap("Yes")
    assert bob.wake().labels == ["I am back"]
    cat.tap("Menu", "Someone has gone", "Bob")
    ann.tap("Yes")
    assert bob.view.seat is None


def test_a_neighbour_stands_in_for_a_flat_phone_and_corrects_its_hand_and_not_his_own(no_camera):
    ann, bob = seated(no_camera, "Ann", "Bob")
    no_camera.move(moves.Sit(3, 3, moves.Person("Cat")))
    ann.tap("Start the game").lock()
    bob.tap("Menu", "A phone is dead", "Ann")
    no_camera.agree(3)
    assert bob.tap(0).title == "Call for Ann"
    bob.tap(3, 2)
    no_camera.call(1)
    for coins in (1, 3):
        bob.ask(bob.aim_at(coins, Place.LIST))
    no_camera.press(3, 0, Button.OK)
    no_camera.wait(5)
    assert no_camera.all("total", "hands") == [{"Ann": 3, "Bob": 0, "Cat": 0}]
    ann.wake()
    assert "Keypad" not in " ".join(no_camera.view.troubles)


def test_a_new_phone_needs_another_seats_agreement_and_the_old_one_loses_the_seat(table):
    ann, bob = seated(table, "Ann", "Bob")
    borrowed = KeypadPhone(table, "c")
    assert 1 not in borrowed.open_seats
    ann.lock()
    assert borrowed.open_seats[1] == "I am Ann"
    assert (borrowed.join(1).view.seat, borrowed.labels) == (None, ["Withdraw"])
    ann.wake()
    bob.tap("Yes")
    assert (ann.view.seat, borrowed.view.seat) == (1, None)
    ann.lock()
    borrowed.join(1)
    bob.tap("Yes")
    assert (ann.wake().view.seat, borrowed.view.seat) == (None, 1)


def test_a_phone_stands_in_for_a_dead_keypad_in_the_middle_of_a_round(stored_table):
    table = stored_table().sit("Ann", "Bob", "Cat")
    table.press(1, Button.OK)
    table.call(4)
    table.session.loop.post(KeypadReport(2, Fault(FaultKind.KEYPAD_SILENT)))
    table.wait(0.1)
    assert (table.view.join_code, table.view.detail) == (JoinCode.SMALL, "Cat, key it for Bob")
    bob = KeypadPhone(table, "b").join(2, "a name that is not used")
    table.agree(1)
    assert not table.view.troubles
    table.press(3, 6, Button.OK)
    bob.tap(5)
    assert [*zip(table.all("call"), table.all("call", "call"), strict=True)] == [
        ("Ann", 4),
        ("Bob", 5),
    ]


def test_a_working_keypad_must_agree_before_a_phone_shares_its_seat(stored_table):
    table = stored_table().sit("Ann", "Bob")
    phone = KeypadPhone(table, "a").join(1)
    table.press(1, Button.BACK)
    assert phone.view.seat is None
    phone.join(1)
    table.press(1, Button.OK)
    table.agree(2)
    assert phone.view.seat is None
    table.press(2, Button.BACK)
    table.agree(1)
    assert phone.view.name == "Ann"


def test_phones_keypads_and_house_players_share_a_game(stored_table):
    table = stored_table().sit("Ann")
    bob = KeypadPhone(table, "b").join(2, "Bob").tap(*["Menu", "Add a house player"] * 2)
    cat = KeypadPhone(table, "c")
    assert cat.open_seats[3] == "In place of Bishop"
    cat.join(3, "Cat")
    table.press(1, Button.OK)
    for phone in (bob, cat):
        phone.tap(1)
    table.call(4)
    bob.tap(5)
    cat.tap(6)
    table.wait(3)
    assert table.all("call") == ["Ann", "Bob", "Cat", "Duchess"]


def test_newcomers_can_wake_and_clear_a_table_that_has_no_keys(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Start the game", 3).lock()
    bob.lock()
    pass_time(table, 400)
    cat, dai = (KeypadPhone(table, secret) for secret in "cd")
    cat.tap("New table")
    assert "Yes" not in cat.labels + dai.labels
    table.wait(31)
    assert (cat.join(1, "Cat").view.name, ann.wake().view.seat) == ("Cat", None)
    assert "The table was cleared" in ann.lines[0]


def test_whoever_shows_the_code_for_a_new_phone_is_then_asked_to_agree(table):
    ann, bob = seated(table, "Ann", "Bob")
    bob.lock()
    ann.tap("Menu", "Use your phone")
    spare = KeypadPhone(table, "spare").join(2)
    ann.tap("Yes")
    assert spare.view.name == "Bob"


def test_a_phone_wakes_an_idle_table(table):
    ann, _ = seated(table, "Ann", "Bob")
    pass_time(table, 301)
    ann.tap("Carry on")
    assert (ann.view.name, "Start the game" in ann.labels) == ("Ann", True)


def test_a_phone_is_told_that_its_pad_is_not_clear(table):
    ann, bob, _ = seated(table, "Ann", "Bob", "Cat")
    ann.tap("Start the game", 3)
    table.show(1, 2)
    table.wait(6)
    assert ["Clear it" in " ".join(phone.lines) for phone in (ann, bob)] == [True, False]


def taken_over(table):
    """Ann has lost a game, and locked her phone. A spare has taken her seat, on Bob's word."""
    ann, bob = seated(table, "Ann", "Bob")
    table.lose(1).wait(2)
    ann.lock()
    spare = KeypadPhone(table, "spare").join(1)
    bob.tap("Yes")
    return ann, bob, spare


def test_silence_gives_no_seat_away(table):
    for phone in seated(table, "Ann", "Bob"):
        phone.lock()
    thief = KeypadPhone(table, "thief").join(1)
    table.wait(21)
    assert (thief.view.seat, table.view.notice[:21]) == (None, "Nobody agreed in time")


def test_a_takeover_is_announced_and_undone_with_one_tap(table):
    ann, _, spare = taken_over(table)
    assert table.view.notice == "Ann is now on a new phone."
    assert ann.wake().title == "Another phone is now playing as Ann"
    ann.tap("That is my seat: give it back")
    assert (ann.view.seat, spare.view.seat) == (1, None)
    assert spare.lines == ["Somebody else has your seat now."]


def test_a_new_phone_has_no_say_on_a_round_before_it_came_even_after_a_restart(table, stored_table):
    _, bob, spare = taken_over(table)
    assert "Fix a mistake" not in spare.labels
    table.session.background.submit(int).result()
    table = stored_table(pins={})
    bob, spare = KeypadPhone(table, "Bob"), KeypadPhone(table, "spare")
    bob.tap("Carry on", "Fix a mistake")
    bob.tap(bob.labels[0], 3)
    assert "Yes" not in spare.labels
    assert "nobody here has a say" in table.view.notice


def test_nor_on_a_fix_that_was_waiting_behind_its_own_request(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Start the game", 3).lock()
    spare = KeypadPhone(table, "spare").join(1)
    bob.tap("Fix a mistake", "Fix a call", "Ann called 3", 6, "Yes")
    assert (spare.view.seat, table.view.panel.title) == (1, "Ann called 6, not 3?")
    assert "Yes" not in spare.labels


def test_nor_does_it_learn_a_sealed_hand_when_the_game_is_dealt_again(no_camera):
    ann, bob = seated(no_camera, "Ann", "Bob")
    ann.tap("Start the game", 2).lock()
    spare = KeypadPhone(no_camera, "spare").join(1)
    bob.tap("Yes")
    KeypadPhone(no_camera, "Cat").join(3, "Cat")
    assert (spare.view.seat, spare.view.sealed) == (1, None)
    assert "Ann's hand was sealed on the other phone, and stays secret" in spare.lines
    assert ann.wake().tap("That is my seat: give it back").view.sealed == 2


def test_whoever_taps_the_wrong_name_can_give_the_seat_back(table):
    ann, _, spare = taken_over(table)
    spare.tap("I am not Ann")
    assert (ann.wake().view.seat, spare.view.seat) == (1, None)


def test_a_phone_does_not_agree_to_itself_from_the_seat_that_it_has_left(table):
    ann, bob, cat = seated(table, "Ann", "Bob", "Cat")
    ann.lock()
    bob.tap("Menu", "Leave for the night", "Yes")
    table.press(2, Button.OK)
    bob.join(1)
    assert table.view.panel.jury == (1, 3)
    cat.tap("No")
    assert bob.view.seat is None


def test_a_name_from_a_phone_goes_on_a_seat_that_has_none(stored_table):
    table = stored_table()
    table.press(1, Button.OK)
    KeypadPhone(table, "a").join(1, "Ann")
    table.agree(1)
    assert names(table) == {1: "Ann"}


def test_a_phones_menu_is_for_guests_and_stays_off_the_big_screen(table):
    ann, _ = seated(table, "Ann", "Bob")
    labels = {*ann.tap("Menu").labels}
    assert "House rules" in labels
    assert not labels & {"Shut down", "Camera set-up", "Check the table", "Test my table"}
    assert table.view.panel is None


def test_phones_keep_their_seats_through_a_restore_and_through_putting_it_back(table):
    ann, bob = seated(table, "Ann", "Bob")
    tonight = table.referee.evening
    for evening, seats in ((None, [None, None]), (tonight, [1, 2])):
        table.referee.restart(evening, (), None)
        table.wait(0.2)
        assert [ann.view.seat, bob.view.seat] == seats
    assert "Start the game" in ann.tap("Carry on").labels


def test_a_name_that_was_forgotten_can_be_given_in_the_lobby(table):
    phone = KeypadPhone(table, "a").join(3)
    phone.ask(Tap(phone.aim_at("Your name, for the league").ticket, " Cat "))
    assert names(table) == {3: "Cat"}
