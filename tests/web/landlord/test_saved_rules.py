""" "Saved" means that the table will obey."""

from spoof_table.rules import moves
from spoof_table.rules.house import House
from spoof_table.values.inputs import Button
from tests.support.phone import said


def coins(table):
    return table.deal().referee.evening.game.house.coins


def test_waiting_rules_are_shown_and_outlast_a_restart(table, landlord, restart):
    table.seat("Ann", "Bob").deal()
    page = landlord.post("/landlord/rules", preset="mexican").text
    assert page.index("Classic rules") < page.index("Waiting for the game") < page.index("Mexican")
    assert coins(restart().lose(2).move()) == 1
    assert "Waiting" not in landlord.get("/landlord").text


def test_the_players_own_choice_stands_until_the_same_rules_are_saved_again(
    table, landlord, restart
):
    table.seat("Ann", "Bob")
    landlord.post("/landlord/rules", preset="mexican")
    table.move(moves.Agree(House()))
    assert restart().referee.evening.house.coins == 3
    landlord.post("/landlord/rules", preset="mexican")
    assert coins(landlord.table) == 1


def test_an_open_menu_does_not_hold_them_up(table, landlord):
    table.seat("Ann", "Bob").press(1, Button.MENU)
    assert table.view.panel
    landlord.post("/landlord/rules", preset="mexican")
    assert table.referee.evening.house.coins == 1


def test_teams_cannot_be_saved_or_restored_on_a_table_too_small_for_them(landlord, restart):
    landlord.post("/landlord/rules", format="teams")
    table = restart(seats=3, pins={})
    assert "has 3 seats" in said(landlord.post("/landlord/rules", format="teams"))
    assert table.seat("Ann", "Bob").lose(2).tally == {"Bob": "lost 1"}


def test_other_lives_wait_for_the_match_unless_the_landlord_wipes_it(table, landlord):
    landlord.post("/landlord/rules", format="lives", lives=2)
    table.seat("Ann", "Bob").lose(2)
    assert "would wipe the match" in said(landlord.post("/landlord/rules", format="lives", lives=5))
    assert table.lose(2).all("match_over", "losers") == [["Bob"]]
    assert table.move().lose(1).referee.evening.match.lives(1) == 4
    page = landlord.post("/landlord/rules", format="lives", lives=1)
    landlord.submit(page, "/landlord/end-match", sure=1)
    assert table.deal().referee.evening.match.lives(1) == 1


def test_the_landlord_is_told_when_a_casual_tally_will_go(table, landlord):
    table.seat("Ann", "Bob").lose(2)
    assert "afresh" not in said(landlord.post("/landlord/rules", preset="friendly"))
    assert "tally starts afresh" in said(landlord.post("/landlord/rules", format="lives"))
