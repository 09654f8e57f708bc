from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, KeypadReport, Press
from spoof_table.values.view import SeatStatus
from tests.support.pub import Pub, seat


def press(pub, *presses):
    for where, key in presses:
        pub.hear(Press(where, key))
        pub.script.clock.advance(0.6)


def test_ok_takes_a_seat_and_ok_again_starts():
    pub = Pub()
    press(pub, (2, Button.OK), (2, Button.OK))
    assert "2 players or more" in pub.view.notice
    press(pub, (1, Button.OK), (2, Button.OK))
    assert pub.all("round", "players") == [["Seat 2", "Seat 1"]]
    assert pub.view.headline == "Fists out, then Seat 2 calls"
    assert pub.view.lamps == {2}


def test_a_double_tap_sits_down_without_starting():
    pub = Pub()
    press(pub, (1, Button.OK))
    pub.hear(Press(2, Button.OK))
    pub.hear(Press(2, Button.OK))
    assert pub.all("seat", "seat") == [1, 2]
    assert not pub.all("round", "first")


def test_a_double_tapped_ok_never_calls_for_the_next_player():
    pub = seat("Ann", "Bob", "Cat").play("press Ann 4 ok ok ok\npress Bob ok")
    assert pub.all("call") == ["Ann"]
    assert pub.view.lamps == {2}


def test_three_buttons_set_out_from_the_middle_and_skip_what_is_taken():
    pub = seat("Ann", "Bob", "Cat")
    pub.play("press Ann up ok\npress Bob up ok\npress Cat down up ok")
    assert pub.all("call", "call") == [4, 5, 6]


def test_stepping_wraps_round_and_skips_the_two_player_limit():
    pub = seat("Ann", "Bob", two_player_limit=True).play("press Ann down down down ok")
    assert pub.all("call", "call") == [5]


def test_back_erases_what_is_typed():
    pub = seat("Ann", "Bob").play("press Ann 5 back 2 ok")
    assert pub.all("call", "call") == [2]


def test_leaning_on_ok_still_calls():
    pub = seat("Ann", "Bob").play("press Ann 5 menu")
    assert pub.all("call", "call") == [5]
    assert not pub.view.panel


def test_a_call_can_be_taken_back_within_two_seconds():
    pub = seat("Ann", "Bob").play("call Ann 4\npress Ann back\ncall Ann 3\ncall Bob 4")
    assert pub.referee.evening.round.calls == (3, 4)


def test_but_not_later_nor_after_another_call_nor_if_it_was_the_last():
    pub = seat("Ann", "Bob", "Cat").play("call Ann 4\nwait 0.5\npress Ann back")
    pub.play("call Bob 5\npress Ann back\ncall Cat 6\npress Cat back")
    assert pub.referee.evening.round.calls == (4, 5, 6)


def test_taking_one_back_does_not_free_the_one_before():
    pub = seat("Ann", "Bob", "Cat")
    for where, key in (
        (1, 4),
        (1, Button.OK),
        (2, 5),
        (2, Button.OK),
        (2, Button.BACK),
        (1, Button.BACK),
    ):
        pub.hear(Press(where, key))
    assert pub.referee.evening.round.calls == (4,)


def test_presses_out_of_turn_change_nothing_for_the_caller():
    pub = seat("Ann", "Bob", "Cat")
    pub.play("press Ann 4\npress Bob 7\npress Cat 1 ok back menu\npress Ann ok\ncall Bob 3")
    assert pub.all("call", "call") == [4, 3]


def test_digits_typed_as_the_turn_arrives_are_kept():
    pub = seat("Ann", "Bob", "Cat", "Dai")
    for where, key in ((1, 4), (2, 1), (1, Button.OK), (2, 2), (2, Button.OK)):
        pub.hear(Press(where, key))
    assert pub.all("call", "call") == [4, 12]


def test_there_is_no_time_out_on_a_call():
    pub = seat("Ann", "Bob").play("wait 280\ncall Ann 3")
    assert pub.all("call") == ["Ann"]


def test_refusals_are_explained_with_their_numbers():
    pub = seat("Ann", "Bob", two_player_limit=True)
    for line, sentence in (
        ("call Bob 3", "Not now, Bob: it is Ann's call."),
        ("call Ann 9", "The total is 0 to 6, so call again, Ann."),
        ("call Ann 6", "With two left, the first call must be 1 to 5, Ann."),
        ("call Ann 3\ncall Bob 3", "Ann has 3, so call again, Bob."),
    ):
        assert pub.play(line).view.notice == sentence


def test_a_bum_shout_is_explained_with_its_numbers():
    pub = seat("Ann", "Bob", bum_shouts="replay").calls(Ann=3, Bob=6).open(Ann=1, Bob=2)
    assert pub.view.story == "Bum shout: Bob held 2, so the call had to be 2 to 5, not 6."


def test_the_strip_shows_who_took_what_and_the_slot_between():
    numbers = seat("Ann", "Bob", "Cat").calls(Ann=4, Bob=6).view.numbers
    assert {n.value: n.taken_by for n in numbers if not n.callable} == {4: (1,), 6: (2,)}
    assert [n.value for n in numbers if n.in_the_slot] == [5]
    assert (numbers[0].name, numbers[-1].name) == ("SPOOF", "FULL HOUSE")


def test_a_blind_caller_calls_before_the_fists_come_out():
    pub = seat("Ann", "Bob", blind_first_call=True)
    assert pub.view.headline == "Ann calls blind: no coins yet"
    assert pub.calls(Ann=3).view.headline == "Fists out, then Bob calls"


def test_those_who_are_out_welcome_the_next():
    pub = seat("Ann", "Bob", "Cat", "Dai").calls(Ann=4, Bob=5, Cat=6, Dai=7)
    pub.open(Ann=1, Bob=1, Cat=1, Dai=1)
    assert "Come and join us!" not in pub.said
    pub.calls(Bob=3, Cat=4, Dai=5).open(Bob=1, Cat=1, Dai=1)
    assert "Come and join us!" in pub.seat("Ann").tags
    assert pub.seat("Bob").standing is SeatStatus.OUT


def test_a_neighbour_stands_in_for_a_dead_keypad():
    pub = seat("Ann", "Bob", "Cat")
    pub.hear(KeypadReport(1, Fault(FaultKind.KEYS_STUCK, "OK")))
    assert pub.view.troubles == ("Keypad 1: OK stuck down.",)
    assert pub.view.detail == "Bob, key it for Ann"
    pub.play("call Bob 4\ncall Bob 5\ncall Cat 6\nopen Ann=? Bob=1 Cat=1\nhand Bob 2")
    assert pub.all("call") == ["Ann", "Bob", "Cat"]
    assert pub.all("total", "hands") == [{"Ann": 2, "Bob": 1, "Cat": 1}]
    pub.hear(KeypadReport(1, None))
    assert not pub.view.troubles


def test_with_two_seated_one_can_excuse_the_other():
    pub = seat("Ann", "Bob").play("wait 61")
    assert pub.view.notice.startswith("Has Ann gone?")
    assert pub.play("vote Bob").all("left") == ["Ann"]


def test_a_player_who_is_only_thinking_keeps_the_seat_by_touching_a_key():
    pub = seat("Ann", "Bob", "Cat").play("wait 61\npress Bob menu\npress Ann up\npress Cat menu")
    assert not pub.all("left")


def test_a_new_table_forgets_everyone():
    pub = seat("Ann", "Bob", coins=1).play("wait 301\npress Bob menu 12 ok 2 ok\nvote Ann")
    assert {seat.standing for seat in pub.view.seats} == {SeatStatus.EMPTY}
    assert pub.referee.evening.house.coins == 3
