"""`Pub.choose` uses only Up and OK, so all of this works from three buttons."""

import pytest

from spoof_table.rules.house import CHOICES, PRESETS, RULES
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, KeypadReport, Press
from spoof_table.values.view import Page
from spoof_table.words import rules as rule_words
from spoof_table.words import screen as words
from spoof_table.words.prompts import Item
from tests.support.pub import seat


def lobby(*more, **rules):
    return seat("Ann", "Bob", *more, start=False, **rules)


@pytest.mark.parametrize(("number", "preset"), list(enumerate(PRESETS, 1)))
def test_a_preset_is_picked_from_the_menu_and_is_announced_before_the_first_call(number, preset):
    pub = lobby(duplicates=True, forfeit="point").play(f"press Bob menu 3 ok {number} ok")
    assert pub.referee.evening.house == PRESETS[preset].set("forfeit", "point")
    pub.play("start Ann\npress Bob ok")
    assert pub.view.story == f"{rule_words.PRESETS[preset]} rules"
    assert pub.view.lines == rule_words.in_force(PRESETS[preset])


@pytest.mark.parametrize("setting", CHOICES)
def test_every_setting_can_be_changed_from_a_keypad(setting):
    pub, wanted = lobby("Cat", "Dai"), CHOICES[setting][-1]
    pub.play("press Cat menu").choose("Cat", "House rules").choose("Cat", "Change one")
    pub.choose("Cat", RULES[setting].title).choose("Cat", rule_words.value(setting, wanted))
    assert pub.referee.evening.house.value(setting) == wanted
    assert not pub.play("press Cat back").view.panel


def test_every_rule_that_is_changed_is_announced():
    usual = rule_words.in_force(PRESETS["classic"])
    for setting in CHOICES.keys() - {"forfeit", "format", "losses", "lives"}:
        for value in CHOICES[setting][1:]:
            assert rule_words.in_force(PRESETS["classic"].set(setting, value)) != usual


def test_teams_of_five_are_refused_with_the_reason():
    pub = lobby("Cat", "Dai", "Eve").play("press Ann menu")
    pub.choose("Ann", "House rules").choose("Ann", "Change one").choose("Ann", "Format").choose(
        "Ann", "Teams"
    )
    assert pub.view.notice == "Teams need an even number of players, 4 or more, not 5."
    assert pub.referee.evening.house.format == "casual"


def test_the_rules_cannot_be_changed_mid_game_but_can_be_read():
    pub = seat("Ann", "Bob", dry_leg=True).play("press Bob menu").choose("Bob", "House rules")
    assert not pub.view.panel.options
    assert pub.view.panel.lines == (RULES["dry_leg"].meaning,)


def test_a_newcomer_can_ask_how_to_play_without_sitting_down_or_stopping_the_game():
    pub = lobby("Cat").play("leave Cat\nstart Ann")
    pub.hear(Press(3, Button.MENU))
    assert "Hide 0 to 3 coins" in pub.view.panel.lines[0]
    assert pub.calls(Ann=3).all("call") == ["Ann"]
    pub.hear(Press(3, Button.OK))
    assert not pub.view.panel
    assert len(pub.referee.evening.present) == 2


def test_a_page_closes_on_ok_even_after_a_stray_key():
    assert not lobby().play("press Ann menu 4 ok up ok").view.panel


def test_leaving_mid_round_takes_another_players_agreement():
    pub = seat("Ann", "Bob", "Cat").calls(Ann=4).play("press Cat menu").choose("Cat", "Step away")
    assert not pub.play("press Cat ok").all("left")
    assert pub.play("press Bob menu").all("void", "why") == ["left"]
    assert pub.all("round", "players")[-1] == ["Ann", "Bob"]


def test_conceding_takes_a_second_choice_and_another_seat_and_loses_the_game():
    pub = seat("Ann", "Bob", "Cat").calls(Ann=4).play("press Cat menu").choose("Cat", "Concede")
    assert not pub.choose("Cat", "Yes").play("press Cat ok").all("left")
    assert pub.play("press Bob menu").all("loser", "pays") == [["Cat"]]


def test_scores_follow_the_person_through_a_swap_and_a_trip_to_the_bar():
    pub = seat("Ann", "Bob").calls(Ann=3, Bob=2).open(Ann=1, Bob=1)
    pub.play("press Ann menu").choose("Ann", "Swap").choose("Ann", "Bob").play("vote Bob")
    assert [(seat.name, seat.tally) for seat in pub.view.seats] == [("Bob", ""), ("Ann", "lost 1")]
    assert pub.play("leave Ann\njoin Cat\njoin Ann").seat("Ann").tally == "lost 1"


def test_someone_who_has_gone_home_can_be_cleared_away():
    pub = lobby("Cat").play("press Ann menu").choose("Ann", "Someone has gone").choose("Ann", "Cat")
    assert pub.play("press Bob menu").all("left") == ["Cat"]


def test_a_keypad_said_to_be_dead_comes_back_at_its_next_press():
    pub = seat("Ann", "Bob", "Cat").play("press Bob menu").choose("Bob", "A keypad")
    assert pub.choose("Bob", "Ann").play("vote Cat").calls(Bob=3).all("call") == ["Ann"]
    assert not pub.play("press Ann up").view.troubles


def test_the_loser_can_nominate_on_three_buttons():
    pub = seat("Ann", "Bob", next_starter="loser_nominates").calls(Ann=3, Bob=2).open(Ann=1, Bob=1)
    assert pub.play("again").choose("Ann", "Bob").all("round", "first") == ["Ann", "Bob"]


def test_the_camera_view_is_not_to_be_had_during_a_game():
    assert lobby().play("press Ann menu").choose("Ann", "Camera").view.panel.page is Page.CAMERA
    options = seat("Ann", "Bob").play("press Ann menu").view.panel.options
    assert Item.CAMERA.value not in dict(options).values()


def test_odd_one_out_is_played_out_on_the_screen():
    pub = lobby("Cat", "Dai", "Eve", first_starter="odd_one_out", seed=3).play("press Ann ok")
    assert pub.view.headline == "Odd one out"
    assert {s.name: s.heads for s in pub.view.seats} == pub.all("toss", "heads")[0]
    assert not pub.all("round", "first")
    (first,) = pub.play("wait 30").all("round", "first")
    assert any(line.endswith(f"{first} calls first.") for line in pub.said)


@pytest.mark.parametrize(
    ("rules", "starters"),
    [
        ({"coins": 1}, 2),
        ({"coins": 1, "next_starter": "first_out"}, 1),
        ({"next_starter": "random"}, 2),
    ],
)
def test_mexican_spoof_draws_each_starter_afresh_unless_told(rules, starters):
    games = (seat("Ann", "Bob", seed=seed, **rules).calls(Ann=1, Bob=2) for seed in range(12))
    firsts = {pub.open(Ann=1, Bob=1).play("again").all("round", "first")[-1] for pub in games}
    assert len(firsts) == starters


def test_a_random_first_starter_can_be_anyone():
    tables = (seat("Ann", "Bob", "Cat", seed=seed, first_starter="random") for seed in range(20))
    assert {pub.all("round", "first")[0] for pub in tables} == {"Ann", "Bob", "Cat"}


def test_the_stake_shows_the_forfeit_and_its_bonus_throughout():
    pub = seat("Ann", "Bob", "Cat", forfeit='"Two bags of crisps"', bonus_forfeit=True)
    assert pub.view.stake == "Two bags of crisps"
    assert (
        pub.calls(Ann=0, Bob=1, Cat=2).open(Ann=0, Bob=0, Cat=0).view.stake
        == "Two bags of crisps × 2"
    )
    assert seat("Ann", "Bob", forfeit="dare").view.stake in words.DARES


def test_a_menu_whose_choice_has_gone_since_it_opened_says_so():
    pub = seat("Ann", "Bob", "Cat", start=False).play("walk_out Cat\npress Ann menu\npress Cat ok")
    assert pub.choose("Ann", "Add a house").view.notice.endswith("is no longer on offer.")
    pub.play("press Ann menu")
    for dead in (2, 3):
        pub.hear(KeypadReport(dead, Fault(FaultKind.KEYPAD_SILENT)))
    assert not pub.choose("Ann", "A keypad is dead").view.panel
