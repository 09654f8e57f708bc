import pytest

from spoof_table.rules.house import PRESETS
from spoof_table.values.inputs import Button, Press
from spoof_table.values.view import Phase
from tests.support.pub import seat


def with_the_house(players=2, **rules):
    pub = seat("Ann", *(f"Gone{n}" for n in range(players)), start=False, **rules)
    for n in range(players):
        pub.play(f"walk_out Gone{n}\npress Ann menu").choose("Ann", "Add a house player")
    return pub


def play_out(pub):
    for _ in range(2000):
        evening, referee = pub.referee.evening, pub.referee
        if evening.game and evening.game.ending:
            return
        if 1 not in pub.view.lamps:
            pub.play("wait 0")
        elif referee.phase is Phase.ASKING:
            pub.play("press Ann ok")
        elif referee.phase is Phase.REVEALING:
            pub.play("hand Ann 1")
        else:
            fair = [c for c in evening.round.open_calls if c in evening.round.possible_totals(1)]
            pub.play(f"call Ann {fair[len(fair) // 2]}")
    pytest.fail("the game never ended")


@pytest.mark.parametrize("preset", PRESETS)
def test_one_person_can_play_a_whole_game_against_the_house(preset):
    pub = with_the_house(preset=preset).play("start Ann")
    play_out(pub)
    assert len(pub.all("loser", "pays")) == 1
    assert not pub.all("refused")
    assert set(pub.all("ask")) <= {"Ann"}


def test_their_coins_are_fixed_before_the_first_call_and_whatever_is_called():
    def hands(call):
        pub = with_the_house().play("start Ann")
        fists = list(pub.referee.drawn_fists.values())
        pub.play(f"call Ann {call}\nwait 6\nhand Ann 1")
        assert list(pub.all("total", "hands")[0].values()) == [1, *fists]
        return fists

    assert hands(1) == hands(7)


def test_with_a_blind_call_they_pick_after_it():
    pub = with_the_house(blind_first_call=True).play("start Ann")
    assert not pub.referee.drawn_fists
    assert len(pub.calls(Ann=4).referee.drawn_fists) == 2


def test_a_hand_shown_early_makes_no_difference_to_their_calls():
    def calls(held):
        pub = with_the_house().play("start Ann").calls(Ann=4).open(Ann=held)
        return pub.all("call", "call")[:3]

    assert calls(0) == calls(3)
    assert len(calls(0)) == 3


def test_alone_with_the_house_a_fix_needs_no_second():
    pub = with_the_house(1).play("start Ann\ncall Ann 6\nwait 3\nhand Ann 1\npress Ann back 1 0 ok")
    assert [hands["Ann"] for hands in pub.all("total", "hands")] == [1, 0]


def test_a_person_can_take_a_house_players_seat_between_games():
    pub = with_the_house(1)
    pub.hear(Press(2, Button.OK))
    assert [seat.house_player for seat in pub.view.seats] == [False, False]
