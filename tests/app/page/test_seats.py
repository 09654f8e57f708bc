"""Who may have a seat, and for how long."""

import pytest

from spoof_table.rules.competition.school import School, Stage, Terms
from spoof_table.rules.competition.tables import Handout
from spoof_table.rules.house import House
from spoof_table.store import phone_holds
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, CameraReport, KeypadReport
from spoof_table.values.phones import Join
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
    ann.tap("OK, start the game").lock()
    assert bob.labels == ["Menu"]
    ann.wake()
    assert "A keypad is dead" not in bob.tap("Menu").labels
    ann.tap(3)
    assert table.all("call") == ["Ann"]


def test_phones_get_their_seats_back_after_a_power_cut(table, stored_table):
    ann, _ = seated(table, "Ann", "Bob")
    ann.tap("OK, start the game")
    before_the_cut = ann.aim_at(3)
    table = stored_table(pins={})
    ann = KeypadPhone(table, "Ann")
    assert "Too late" in ann.ask(before_the_cut).view.refusal
    ann.tap(2)
    assert KeypadPhone(table, "Bob").view.title == "Your call"
    assert "Ann" not in (table.folder / phone_holds.FILE_NAME).read_text().replace('"Ann":', "")


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"Ann": {"player": 2, "digest": ""}}', b"\xff"])
def test_a_damaged_list_of_phones_costs_only_a_scan(table, stored_table, damage):
    seated(table, "Ann", "Bob")[0].tap("OK, start the game")
    table.session.background.submit(int).result()
    (table.folder / phone_holds.FILE_NAME).write_bytes(damage)
    ann = KeypadPhone(stored_table(pins={}), "Ann")
    assert not ann.view.seat
    assert ann.join(1).view.due


def test_a_phone_follows_its_player_to_another_seat_and_to_the_bar(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Menu", "Swap seats", "Bob")
    assert (ann.view.seat, bob.view.seat) == (2, 1)
    ann.tap("Menu", "Step away")
    assert "already" in KeypadPhone(table, "c").join(3, "Ann").view.refusal
    ann.tap("OK, I am back")
    assert "OK, start the game" in ann.labels


def test_leaving_frees_the_seat_and_so_does_a_new_table(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("Menu", "Leave for the night", "Yes")
    assert (ann.view.seat, ann.open_seats[1]) == (None, "Free")
    bob.tap("Menu", "New table", "Yes")
    ann.ask(Join(2, "Ann"))
    assert (ann.view.seat, bob.view.seat, names(table)) == (2, None, {2: "Ann"})


def test_a_phone_that_has_gone_is_played_round_and_then_freed(table):
    ann, bob, cat = seated(table, "Ann", "Bob", "Cat")
    ann.tap("OK, start the game", 4)
    bob.lock()
    pass_time(table, 21)
    ann.tap("OK, play on without Bob")
    cat.tap("OK, play on without Bob")
    assert bob.wake().labels == ["OK, I am back"]
    cat.tap("Menu", "Someone has gone", "Bob")
    ann.tap("OK, I agree")
    assert bob.view.seat is None


def test_a_neighbour_stands_in_for_a_flat_phone_until_it_is_back(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("OK, start the game").lock()
    bob.tap("Menu", "A keypad is dead", "Ann")
    assert bob.view.title == "Call for Ann"
    bob.tap(3, 2)
    his_own = bob.aim_at(1)
    bob.tap(1)
    assert bob.view.title == "How many coins did Ann hold?"
    assert "Too late" in bob.ask(his_own).view.refusal
    ann.wake().tap(2)
    table.wait(3)
    assert table.view.headline == "Bob buys the round"
    assert "Keypad" not in " ".join(table.view.troubles)


def test_a_new_phone_needs_another_seats_agreement_and_the_old_one_loses_the_seat(table):
    ann, bob = seated(table, "Ann", "Bob")
    borrowed = KeypadPhone(table, "c")
    assert 1 not in borrowed.open_seats
    ann.lock()
    assert borrowed.open_seats[1] == "I am Ann"
    assert (borrowed.join(1).view.seat, borrowed.labels) == (None, [])
    ann.wake()
    bob.tap("OK, I agree")
    assert (ann.view.seat, borrowed.view.seat) == (1, None)
    ann.lock()
    borrowed.join(1)
    bob.tap("OK, I agree")
    assert (ann.wake().view.seat, borrowed.view.seat) == (None, 1)


def test_a_phone_stands_in_for_a_dead_keypad_in_the_middle_of_a_round(stored_table):
    table = stored_table().sit("Ann", "Bob", "Cat")
    table.press(1, Button.OK)
    table.call(4)
    table.session.loop.post(KeypadReport(2, Fault(FaultKind.KEYPAD_SILENT)))
    table.wait(0.1)
    assert (table.view.join_code, table.view.detail) == (JoinCode.SMALL, "Cat, key it for Bob")
    bob = KeypadPhone(table, "b").join(2, "a name that is not used")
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
    assert phone.view.name == "Ann"


def test_phones_keypads_and_house_players_share_a_game(stored_table):
    table = stored_table().sit("Ann")
    bob = KeypadPhone(table, "b").join(2, "Bob").tap(*["Menu", "Add a house player"] * 2)
    cat = KeypadPhone(table, "c")
    assert cat.open_seats[3] == "In place of Bishop"
    cat.join(3, "Cat")
    table.press(1, Button.OK)
    table.call(4)
    bob.tap(5)
    cat.tap(6)
    table.wait(3)
    assert table.all("call") == ["Ann", "Bob", "Cat", "Duchess"]


def test_newcomers_can_wake_and_clear_a_table_that_has_no_keys(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.tap("OK, start the game", 3).lock()
    bob.lock()
    pass_time(table, 400)
    cat, dai = (KeypadPhone(table, secret) for secret in "cd")
    cat.tap("Wake the table", "New table")
    assert "OK, I agree" not in cat.labels
    dai.tap("OK, I agree")
    assert (cat.join(1, "Cat").view.name, ann.wake().view.seat) == ("Cat", None)


def test_a_championships_players_take_the_seats_that_they_were_drawn_in(table):
    entrants = {11: "Ann", 12: "Bob", 13: "Cat"}
    school = School("n", "Heat A", Terms(Stage.HEAT, 1, (3, 2, 1)), (*entrants,))
    table.referee.hand_school(Handout(school, entrants, House()))
    table.wait(1)
    ann = KeypadPhone(table, "a")
    assert ann.open_seats == {1: "I am Ann", 2: "I am Bob", 3: "I am Cat"}
    bob = KeypadPhone(ann.join(1).table, "b").join(2)
    ann.tap("OK, I agree")
    assert (ann.view.name, bob.view.name) == ("Ann", "Bob")
    assert table.referee.evening.game is None
    bob.tap("OK, start the game")
    table.wait(10)
    assert table.referee.fixture_under_way


def test_whoever_shows_the_code_for_a_new_phone_is_then_asked_to_agree(table):
    ann, bob = seated(table, "Ann", "Bob")
    bob.lock()
    ann.tap("Menu", "Use your phone")
    spare = KeypadPhone(table, "spare").join(2)
    ann.tap("OK, I agree")
    assert spare.view.name == "Bob"


def test_when_a_key_wakes_the_table_any_phone_can_carry_on(table):
    ann, _ = seated(table, "Ann", "Bob")
    table.wait(301)
    table.press(3, Button.OK)
    ann.tap("Carry on")
    assert (ann.view.name, "OK, start the game" in ann.labels) == ("Ann", True)


def test_a_phone_is_told_that_its_pad_is_not_clear(table):
    table.session.loop.post(CameraReport(None))
    ann, bob, _ = seated(table, "Ann", "Bob", "Cat")
    ann.tap("OK, start the game", 3)
    table.show(1, 2)
    table.wait(6)
    assert ["Clear it" in " ".join(phone.view.lines) for phone in (ann, bob)] == [True, False]
