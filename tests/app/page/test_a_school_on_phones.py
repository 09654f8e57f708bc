"""A championship's schools, at a table where people play on their phones."""

import pytest

from spoof_table.rules.competition.school import School, Stage, Terms
from spoof_table.rules.competition.tables import Handout
from spoof_table.rules.house import House
from spoof_table.values.inputs import Button
from spoof_table.values.phones import Place
from tests.support.keypad_phone import KeypadPhone, seated

NAMES = {11: "Ann", 12: "Bob", 13: "Cat"}


def hand(table, label="Heat", players=(11, 12, 13), stage=Stage.HEAT, names=NAMES, seconds=None):
    school = School("n", label, Terms(stage, 2, (4, 2)), players)
    table.session.sync.close()  # the test is the organiser
    table.referee.hand_school(
        Handout(school, {p: names[p] for p in players}, House(), seconds or {})
    )
    table.wait(0.1)
    return table


def play(table, *order):
    """One game, in which those phones get out in turn. Every hand is empty."""
    for lucky in order[:-1]:
        others = iter(range(1, 9))
        for _ in table.referee.evening.round.players:
            caller = next(phone for phone in order if phone.buttons(Place.CALL))
            caller.tap(0 if caller is lucky else next(others))
        for phone in order[order.index(lucky) :]:
            table.show(phone.view.seat, 0)
        table.wait(6)
    table.wait(4)


def start(table, phone, label):
    phone.tap(label)
    table.wait(1)


@pytest.mark.parametrize("keys", [{"pins": {}}, {}], ids=["no keypads", "keypads too"])
def test_a_school_sits_down_at_once_and_a_wrong_tap_can_be_undone(stored_table, keys):
    table = hand(stored_table(**keys))
    ann = KeypadPhone(table, "a")
    assert ann.open_seats == {1: "I am Ann", 2: "I am Bob", 3: "I am Cat"}
    ann.join(2).tap("I am not Bob").join(1)
    phones = [ann, KeypadPhone(table, "b").join(2), KeypadPhone(table, "c").join(3)]
    assert [phone.view.name for phone in phones] == ["Ann", "Bob", "Cat"]
    assert not any(phone.buttons(Place.AGREE) for phone in phones)


def test_a_school_with_keypads_and_phones_is_told_how_to_start_on_either(stored_table):
    table = hand(stored_table())
    assert table.view.detail.startswith("Find your name. Press OK when")
    KeypadPhone(table, "a").join(1)
    assert table.view.detail.startswith("Find your name. Press OK or tap your phone when")


def test_a_seat_that_a_phone_holds_or_keys_have_played_is_not_taken_unasked(stored_table):
    table = hand(stored_table())
    KeypadPhone(table, "a").join(1).lock()
    assert not KeypadPhone(table, "x").join(1).view.seat
    table.press(3, Button.OK)
    table.call(4)
    assert not KeypadPhone(table, "y").join(2).view.seat


def test_a_substitution_unseats_only_the_phone_of_whoever_has_gone(table):
    ann, bob, cat = seated(hand(table), "Ann", "Bob", "Cat")
    start(table, ann, "Start game 1 of 2")
    play(table, ann, bob, cat)
    hand(table, names=NAMES | {12: "Sub"})
    start(table, ann, "Start game 2 of 2")
    assert [phone.view.seat for phone in (ann, bob, cat)] == [1, None, 3]
    assert KeypadPhone(table, "sub").join(2).view.name == "Sub"


def test_phones_say_what_is_next_follow_their_players_and_end_on_the_champion(table):
    ann, bob, cat = seated(hand(table), "Ann", "Bob", "Cat")
    for number, order in enumerate([(ann, bob, cat), (bob, ann, cat)], 1):
        start(table, cat, f"Start game {number} of 2")
        play(table, *order)
    assert cat.title == table.view.detail == "Ann and Bob are tied. Next is the play-off"
    start(table, cat, "Start the play-off")
    assert (cat.title, cat.open_seats) == ("You are not in this game", {})
    play(table, ann, bob)
    start(hand(table, "Final", (13, 11), Stage.FINAL), ann, "Move on")
    assert [phone.view.seat for phone in (ann, bob, cat)] == [2, None, 1]
    for label, order in (
        ("game 1 of 2", (ann, cat)),
        ("game 2 of 2", (cat, ann)),
        ("the play-off", (ann, cat)),
    ):
        start(table, ann, f"Start {label}")
        play(table, *order)
    moment = table.view.moment
    assert (moment.who, moment.owes, moment.champion) == ("Ann", "is the champion", True)
    assert (table.view.headline, "Move on" in cat.labels) == ("Ann is the champion", True)


def test_a_second_calls_from_a_phone_and_is_replaced_only_if_the_finalist_agrees(table):
    ann, bob = seated(
        hand(table, "Final", (11, 12), Stage.FINAL, seconds={11: "Sam"}), "Ann", "Bob"
    )
    sam = KeypadPhone(table, "sam").join(3)
    assert (sam.view.seat, sam.view.name) == (3, "Sam")
    start(table, ann, "Start game 1 of 2")
    assert sam.labels == [*"0123456"]
    sam.tap(4)
    assert table.all("call") == ["Ann"]
    assert not KeypadPhone(table, "x").open_seats
    sam.lock()
    spare = KeypadPhone(table, "spare").join(3)
    assert (spare.view.seat, "Yes" in bob.labels) == (None, False)
    ann.tap("Yes")
    assert (spare.view.name, sam.wake().view.seat) == ("Sam", None)
