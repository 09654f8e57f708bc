import re
from datetime import time

import pytest

from spoof_table.values.inputs import Button


def league(phone, query=""):
    rows = phone.get(f"/league.csv{query}").text.splitlines()[1:]
    return {row.split(",")[0]: int(row.split(",")[2]) for row in rows}


def test_new_rules_wait_for_the_game_to_end_and_outlast_a_power_cut(stored_table, table, landlord):
    table.sit("Ann", "Bob").press(1, Button.OK)
    landlord.post("/landlord/rules", preset="mexican")
    assert table.referee.evening.house.coins == 3
    table.play_out(loser=2)
    assert table.referee.evening.house.coins == 1
    assert stored_table().referee.usual_house.coins == 1


def test_a_rule_that_cannot_apply_is_refused_with_the_reason(table, landlord):
    table.sit("Ann", "Bob", "Cat")
    assert "even number" in landlord.post("/landlord/rules", format="teams").text


def test_the_landlords_dares_are_drawn(table, landlord):
    landlord.post("/landlord/dares", dares="\r\n  Hum the news \r\n\r\n")
    landlord.post("/landlord/rules", forfeit="dare")
    table.sit("Ann", "Bob").press(1, Button.OK)
    assert table.view.stake == "Hum the news"


def test_quiet_hours_run_past_midnight(table, landlord):
    landlord.post("/landlord/sound", volume=4, quiet_from="22:30", quiet_until="11:00")
    volumes = [table.session.choices.volume_at(time(hour)) for hour in (22, 23, 3, 11)]
    assert volumes == [4, 0, 0, 4]


def test_renaming_reaches_the_table_and_the_league(table, landlord):
    table.sit("Ann", "Bob").game(loser=2)
    assert "merge them" in landlord.post("/landlord/rename", person=2, name="ANN").text
    landlord.post("/landlord/rename", person=2, name="Robert")
    assert table.view.headline == "Robert buys the round"
    assert league(landlord) == {"Ann": 0, "Robert": 1}


def test_merging_adds_two_records_together(table, landlord):
    table.sit("Ann", "Bob").game(loser=2)
    assert "both at the table" in landlord.post("/landlord/merge", person=1, into=2, sure=1).text
    table.seat("Ann", "Bobby").lose(2)
    bobby = re.search(r'value="(\d+)">Bobby', landlord.get("/landlord").text)[1]
    landlord.post("/landlord/merge", person=bobby, into=2, sure=1)
    assert league(landlord) == {"Ann": 0, "Bob": 2}


def test_an_erased_name_is_nowhere_on_the_disk(table, landlord):
    table.sit("Ann", "Bartholomew").game(loser=2).game(loser=1)
    assert landlord.post("/landlord/erase", person=2).status_code == 400
    landlord.post("/landlord/erase", person=2, sure=1)
    assert league(landlord) == {"Ann": 1}
    assert table.view.seats[1].name == "Seat 2"
    assert not any(b"artholomew" in file.read_bytes() for file in table.folder.iterdir())


@pytest.mark.parametrize(("game", "left"), [(2, {"Ann": 1, "Bob": 0}), (3, {"Ann": 0, "Bob": 1})])
def test_a_void_game_leaves_the_league_and_the_tally(table, landlord, game, left):
    table.sit("Ann", "Bob").game(loser=2).game(loser=1)
    landlord.post("/landlord/void", game=game, sure=1)
    assert league(landlord) == left
    assert {seat.name: int(bool(seat.tally)) for seat in table.view.seats[:2]} == left


def test_a_new_season_starts_from_nothing_and_keeps_the_old(table, landlord):
    table.sit("Ann", "Bob").game(loser=2)
    landlord.post("/landlord/season", name="Winter")
    table.game(loser=1)
    assert league(landlord) == {"Ann": 1, "Bob": 0}
    assert league(landlord, "?season=0") == {"Ann": 1, "Bob": 1}


def test_the_health_of_each_part_is_given(landlord):
    page = landlord.get("/landlord").text
    assert all(f"{part}:" in page for part in ("Journal", "Disk"))


def test_shutting_down_stops_the_table(table, landlord):
    page = landlord.post("/landlord/shut-down", sure=1).text
    assert "Good night" in page
    assert "at the wall" not in page, "this one is a laptop"
    assert table.session.stopping
