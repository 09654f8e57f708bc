import pytest

from benchmarks.pace import added_share
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport
from spoof_table.values.view import SeatStatus
from spoof_vision.reading import Reading, Sighting, State
from tests.support.pub import seat


def called(**rules):
    return seat("Ann", "Bob", "Cat", **rules).calls(Ann=4, Bob=5, Cat=6)


def see(pub, where, state, coins=0, *, sure=True, steady=True, palm=None):
    pub.hear(
        Sighting(
            where, Reading(state, coins, sure, palm=palm, squared=coins > 0 and not palm), steady
        )
    )


def test_the_hands_add_up_in_calling_order_and_passed_calls_drop_away():
    pub = called()
    for where, coins in ((3, 1), (1, 3), (2, 2)):
        see(pub, where, State.COINS, coins)
    totals = []
    while not pub.all("total", "total"):
        view = pub.view
        totals.append(view.sum.total)
        assert [n.value for n in view.numbers if n.passed] == list(range(view.sum.total))
        pub.script.clock.advance(0.05)
    assert list(dict.fromkeys(totals)) == [3, 5, 6]


@pytest.mark.parametrize(("hand", "why"), [("fist", "closed"), ("bare", "bare")])
def test_a_fist_or_a_bare_pad_is_never_zero_and_is_asked_about_after_five_seconds(hand, why):
    pub = seat("Ann", "Bob").calls(Ann=3).open(Ann=hand).calls(Bob=2)
    see(pub, 2, State.COINS, 2)
    pub.script.clock.advance(4.4)
    assert not pub.all("ask")
    pub.script.clock.advance(0.5)
    assert pub.all("ask", "why") == [why]
    assert pub.view.lamps == {1}
    assert not pub.play("wait 60").all("total", "total")


def test_only_the_unsure_seat_is_asked_and_spreading_the_coins_answers_it():
    pub = called().open(Ann=1, Bob="?", Cat=1)
    assert pub.all("ask") == ["Bob"]
    assert pub.view.detail == "Bob: lay your coins apart, one to a square, or key the number"
    assert pub.open(Bob=3).all("total", "keyed") == [[]]


def test_a_hand_can_be_keyed_on_three_buttons_and_is_marked_as_keyed():
    pub = called().open(Ann=1, Bob="2?", Cat=1).play("press Bob up up ok\nwait 2")
    assert pub.all("total", "keyed") == [["Bob"]]
    assert pub.seat("Bob").hand.keyed


def test_a_scripts_hand_has_another_seats_agreement_against_the_camera():
    pub = called().play("hand Ann 2").open(Ann=3, Bob=1, Cat=1)
    assert pub.all("total", "total") == [4]


def test_a_call_keyed_too_late_is_not_taken_for_a_hand():
    pub = called().play("press Ann 1 2 ok")
    assert pub.view.notice == "A hand holds 0 to 3. Key your own coins, Ann."
    assert pub.seat("Ann").prompt != "keyed"


def test_a_hand_that_was_counted_may_be_taken_away():
    pub = called().open(Ann=2, Bob=1).open(Ann="bare", Bob=0, Cat=1)
    assert pub.all("total", "total") == [4]


def test_a_tidy_table_needs_only_its_calls_and_adds_under_a_quarter_to_a_game():
    assert added_share(games=4) < 0.25


def test_a_glimpse_is_never_counted():
    pub = called()
    see(pub, 1, State.COINS, 3, steady=False)
    assert not pub.seat("Ann").hand


def test_in_turn_a_hand_is_not_shown_before_its_turn():
    pub = called(reveal="in_turn").open(Ann=1, Cat=3)
    assert pub.view.headline == "Bob, show your hand"
    assert [bool(seat.hand) for seat in pub.view.seats] == [True, False, False]


def test_with_no_camera_everyone_is_asked_at_once():
    pub = seat("Ann", "Bob")
    pub.hear(CameraReport(Fault(FaultKind.CAMERA_STALLED)))
    pub.calls(Ann=3, Bob=2)
    assert pub.all("ask", "why") == ["no_camera"] * 2
    assert pub.view.troubles == ("The camera has stalled. Hands are keyed.",)
    assert pub.play("hand Bob 1\nhand Ann 1").all("loser", "pays") == [["Ann"]]


def test_only_the_first_reveal_of_a_night_teaches_the_showing_and_only_with_a_camera():
    pub = seat("Ann", "Bob").calls(Ann=3)
    assert not pub.view.teaching
    assert pub.calls(Bob=2).view.teaching
    assert pub.view.detail == "One coin to a square. No coins? Show your palm"
    pub.hear(CameraReport(Fault(FaultKind.CAMERA_STALLED)))
    assert not pub.view.teaching
    pub.hear(CameraReport(None))
    assert not pub.open(Ann=0, Bob=0).calls(Bob=3, Ann=2).view.teaching
    assert not pub.open(Ann=1, Bob=1).play("again").calls(Ann=3, Bob=2).view.teaching
    assert pub.referee.hands_due


def test_a_camera_that_comes_back_mid_reveal_counts_the_rest():
    pub = called()
    pub.hear(CameraReport(Fault(FaultKind.CAMERA_STALLED)))
    pub.play("hand Ann 1").hear(CameraReport(None))
    assert pub.open(Bob=2, Cat=2).all("total", "keyed") == [["Ann"]]


def test_coins_left_on_a_pad_are_asked_about_at_once_even_after_a_fist_has_hidden_them():
    pub = seat("Ann", "Bob").open(Ann=2).calls(Ann=3)
    see(pub, 1, State.FIST)
    pub.calls(Bob=2)
    see(pub, 1, State.COINS, 3)
    assert pub.all("ask", "why") == ["left_over"]
    assert not pub.seat("Ann").hand


def test_a_hand_that_closes_on_its_old_coins_is_a_new_hand():
    pub = seat("Ann", "Bob")
    see(pub, 1, State.COINS, 2, palm=(128, 128))
    pub.calls(Ann=3)
    see(pub, 1, State.FIST)
    pub.calls(Bob=2)
    see(pub, 1, State.COINS, 3, palm=(128, 128))
    assert pub.seat("Ann").hand.coins == 3


@pytest.mark.parametrize("rules", [{}, {"reveal": "in_turn", "bum_shouts": "forfeit"}])
def test_nothing_leaks_before_the_last_call(rules):
    def evening(**hands):
        pub, views = seat("Ann", "Bob", "Cat", **rules), []
        for line in ("call Ann 4", "call Bob 5", "press Cat 6"):
            views.append(pub.open(**hands).play(line).view)
        return views, pub.events

    assert evening(Ann=3, Bob="?", Cat=0) == evening(Ann=0, Bob=1, Cat=2)


def counted():
    return called().open(Ann=1, Bob=1, Cat=1)


@pytest.mark.parametrize("keys", ["back 2 3 ok", "back 2 ok 3 ok", "back up up ok up up up ok"])
def test_anyone_can_fix_a_count_with_another_seats_agreement(keys):
    pub = counted().play(f"press Cat {keys}\npress Cat ok")
    assert pub.view.panel.title == "Bob held 3, not 1?"
    assert pub.play("press Ann menu").all("total", "total") == [3, 5]
    assert pub.seat("Bob").standing is SeatStatus.OUT


def test_seat_twelve_and_seat_one_can_both_be_fixed():
    names = [f"P{n}" for n in range(1, 13)]
    pub = seat(*names).calls(**{name: 20 + n for n, name in enumerate(names)})
    pub.open(**dict.fromkeys(names, 0))
    pub.play("press P5 back 1 2 3 ok\npress P6 menu\npress P5 back 1 3 ok\npress P6 menu")
    assert [(hands["P1"], hands["P12"]) for hands in pub.all("total", "hands")] == [
        (0, 0),
        (0, 3),
        (3, 3),
    ]


def test_a_fix_that_nobody_agrees_to_lapses():
    pub = counted().play("press Cat back 2 3 ok\nwait 10")
    assert pub.view.notice == "Nobody agreed in time: Bob held 3, not 1?"
    pub.play("vote Ann")
    assert pub.all("total", "total") == [3]


def test_a_fix_that_would_change_nothing_is_not_put():
    assert counted().play("press Cat back 2 1 ok").view.notice.endswith("has already.")


def test_three_buttons_are_told_how_to_key_a_hand_and_to_say_no():
    pub = seat("Ann", "Bob", start=False).play("camera off\nstart Ann")
    pub.referee.configure(seats_with_buttons={1, 2})
    assert "Up for each, or Down for none" in pub.calls(Ann=3, Bob=4).view.detail
    assert pub.play("hand Ann 1\nhand Bob 1\nwait 5").view.detail.lower().endswith("hold down")


def test_a_fix_can_be_backed_out_of():
    pub = counted().play("press Cat back 2 3 ok back\nvote Ann\ncall Bob 4")
    assert pub.all("total", "total") == [3]
    assert pub.referee.evening.round.calls == (4,)


def test_a_fix_during_the_reveal_holds_the_total():
    pub = called().open(Ann=1, Bob=1).play("press Bob back 1 ok").open(Cat=1)
    assert not pub.play("wait 2").all("total", "total")
    assert pub.play("press Bob 3 ok\npress Cat menu\nwait 2").all("total", "total") == [5]


def test_a_fix_moves_the_loss_in_the_tally_until_the_next_games_first_call():
    pub = seat("Ann", "Bob").calls(Ann=3, Bob=2).open(Ann=1, Bob=1)
    assert (pub.view.headline, pub.seat("Ann").tally) == ("Ann buys the round", "lost 1")
    pub.play("fix Ann 2")
    assert (pub.seat("Ann").tally, pub.seat("Bob").tally) == ("", "lost 1")
    assert pub.play("again\ncall Ann 3\nfix Ann 1").all("refused", "why") == ["turn"]


def test_a_late_keyed_hand_does_not_wipe_the_loser_off_the_screen():
    pub = seat("Ann", "Bob").calls(Ann=3, Bob=2)
    see(pub, 1, State.COINS, 1)
    see(pub, 2, State.COINS, 1)
    pub.script.clock.advance(1.2)
    pub.play("press Ann 1 ok")
    assert pub.view.game_over
    assert not pub.view.panel
