"""Whatever the landlord changes, the table is then what a restart would make it."""

from contextlib import closing

import pytest

from spoof_table.rules import moves
from spoof_table.rules.house import House
from spoof_table.store.journal import schema
from spoof_table.store.journal.transactions import Journal
from spoof_table.values.inputs import Button
from tests.support.phone import said

FIRST_GAME = 3  # after the chapters of the empty table and the new one


def void(landlord, game):
    return said(landlord.post("/landlord/void", game=FIRST_GAME + game - 1, sure=1))


def undo_void(landlord, game):
    page = landlord.get(f"/games/{FIRST_GAME + game - 1}")
    return said(landlord.submit(page, "/landlord/undo-void"))


def playing(table, *names, **rules):
    house = House()
    for rule, value in rules.items():
        house = house.set(rule, value)
    return table.seat(*names).move(moves.Agree(house))


def test_a_void_takes_its_losers_dry_leg_out_of_the_game_under_way(table, landlord, restart):
    playing(table, "Ann", "Bob", dry_leg=True).lose(1, 2).deal()
    void(landlord, 2)
    assert restart().referee.evening.game.dry_leg == {1}
    assert landlord.table.lose(2).tally == {"Ann": "lost 1", "Bob": "lost 1"}


def test_a_player_with_a_life_back_is_told_when_and_keeps_the_match_open(table, landlord):
    playing(table, "Ann", "Bob", "Cat", format="lives", lives=1).lose(3).deal()
    assert "Cat has a life back, and plays in the next game" in void(landlord, 1)
    table.lose(2)
    assert not table.all("match_over", "losers")
    assert table.deal().referee.evening.game.players == (1, 3)


def test_before_the_first_call_they_are_dealt_in_at_once(table, landlord):
    playing(table, "Ann", "Bob", "Cat", format="lives", lives=1).lose(3).deal(first_call=False)
    assert "plays in this game" in void(landlord, 1)
    assert table.referee.evening.game.players == (1, 2, 3)


@pytest.mark.parametrize("next_game_begun", [False, True])
def test_a_match_that_a_void_game_decided_is_reopened(table, landlord, restart, next_game_begun):
    playing(table, "Ann", "Bob", format="losses", losses=2).lose(2, 1, 2)
    if next_game_begun:
        table.deal()
    assert "open again" in void(landlord, 3)
    assert table.referee.evening.match.losses == {1: 1, 2: 1}
    assert restart().lose(1).referee.evening.match_losers == (1,)


def test_the_landlord_is_told_if_other_rules_keep_that_match_closed(table, landlord):
    playing(table, "Ann", "Bob", format="lives", lives=1).lose(2).move(moves.Agree(House())).deal()
    assert "has moved on from the match" in void(landlord, 1)


def test_one_who_sat_out_is_in_a_match_that_a_void_has_moved(table, landlord):
    playing(table, "Ann", "Bob", "Cat", format="lives", lives=1).lose(3, 2, 3, 2)
    void(landlord, 1)
    assert table.referee.evening.contenders == (1, 3)


def test_later_games_keep_their_losers(table, landlord):
    playing(table, "Ann", "Bob", dry_leg=True).lose(2, 2, 1)
    void(landlord, 1)
    assert (landlord.league(), table.tally) == ({"Ann": (1, 1), "Bob": (0, 1)}, {"Ann": "lost 1"})


@pytest.mark.parametrize("game", [1, 2])
def test_a_void_is_undone(table, landlord, restart, game):
    table.seat("Ann", "Bob").lose(2, 1)
    void(landlord, game)
    table.move(moves.Sit(3, 3, moves.Person("Cat")))
    assert undo_void(landlord, game) == "That game counts again."
    assert landlord.league() == {"Ann": (1, 2), "Bob": (1, 2)}
    assert table.tally == restart().tally == {"Ann": "lost 1", "Bob": "lost 1"}
    assert "Void" not in landlord.get("/games").text


def test_an_unfinished_game_comes_back_only_if_the_table_has_not_moved_on(table, landlord):
    table.seat("Ann", "Bob").deal()
    void(landlord, 1)
    assert [event["event"] for event in table.events][-1] == "abandoned"
    undo_void(landlord, 1)
    assert table.view.headline == "Bob to call"
    void(landlord, 1)
    table.lose(1)
    assert "never finished" in undo_void(landlord, 1)


def test_a_rename_disturbs_nobody_who_is_keying_a_call(table, landlord):
    table.seat("Ann", "Bob").deal().press(2, 4)
    landlord.post("/landlord/rename", person=2, name="Robert")
    table.press(2, Button.OK)
    assert (table.all("named"), table.all("call", "call")) == (["Robert"], [1, 4])


def test_a_call_made_while_the_journal_is_being_amended_is_kept(table, landlord, restart):
    table.seat("Ann", "Bob", "Cat").lose(3).deal()
    table.referee.submit(moves.Call(2, 5))  # the loop has yet to hand this to the journal
    void(landlord, 1)
    for each in (table, restart()):
        assert (each.referee.evening.game.calls, each.tally) == ((1, 5), {})


def test_two_who_played_in_one_game_cannot_be_merged(table, landlord):
    table.seat("Ann", "Bob", "Cat").lose(3).seat()
    reply = landlord.post("/landlord/merge", person=2, into=1, sure=1)
    assert (reply.status_code, "Bob and Ann both played in game 1" in said(reply)) == (400, True)


def test_a_merge_adds_up_tonights_tally_and_is_undone(table, landlord, restart):
    table.seat("Ann", "Bob").lose(2).move(moves.Leave(2), moves.Sit(3, 2, moves.Person("Bobby")))
    table.lose(3)
    landlord.post("/landlord/merge", person=3, into=2, sure=1)
    assert (landlord.league()["Bob"], table.tally) == ((2, 2), {"Bob": "lost 2"})
    landlord.submit(landlord.get("/landlord"), "/landlord/undo-merge")
    assert landlord.league() == {"Ann": (0, 2), "Bob": (1, 1), "Bobby": (1, 1)}
    assert table.tally == restart().tally == {"Bobby": "lost 1"}


def test_a_season_is_undone_and_its_games_go_into_the_one_before(table, landlord):
    table.seat("Ann", "Bob").lose(2)
    landlord.post("/landlord/season", name="Winter")
    table.lose(2).seat()
    landlord.submit(landlord.get("/landlord"), "/landlord/undo-season")
    assert landlord.league()["Bob"] == (2, 2)
    assert "Winter" not in landlord.get("/league").text


def test_a_fix_that_reopens_the_last_game_outlasts_power_cuts(table, landlord, restart):
    table.seat("Ann", "Bob").lose(2).deal(first_call=False)
    table = restart().move(moves.Reopen(), moves.Fix(1, 1))
    assert landlord.league() == {"Ann": (1, 1), "Bob": (0, 1)}
    assert restart().lose(1).tally == {"Ann": "lost 2"}


@pytest.mark.parametrize(
    ("query", "games"),
    [
        ("name=zoe", 2),
        ("name=ann+bob", 1),
        ("name=bob+zoe", 0),
        ("name=AN", 3),
        ("name=%25", 0),
        ("date=2026-03-09", 1),
        ("date=&name=", 3),
    ],
)
def test_games_are_found_by_name_and_date(table, phone, monkeypatch, query, games):
    for noon, names in ((1_773_057_600, ("Ann", "Bob")), (1_773_316_800, ("Ann", "Zoë"))):
        monkeypatch.setattr("time.time", lambda noon=noon: noon)
        table.seat(*names).lose(2)
    table.deal()
    assert phone.get(f"/games?{query}").text.count('class="card"') == games


def comes_back_as(table, name):
    """Bob steps away, and sits down elsewhere as somebody else."""
    return table.move(moves.Leave(2, keeps_seat=True), moves.Sit(3, 3, moves.Person(name)))


def merge(landlord, name, into):
    form = {"person": landlord.person(name), "into": landlord.person(into)}
    return landlord.post("/landlord/merge", sure=1, **form)


@pytest.mark.parametrize("next_game_begun", [False, True])
def test_a_merge_leaves_nobody_behind_with_a_life(table, landlord, restart, next_game_begun):
    comes_back_as(playing(table, "Ann", "Bob", format="lives", lives=2).lose(2), "Bobby")
    if next_game_begun:
        table.deal()
    merge(landlord, "Bobby", "Bob")
    evening = restart().lose(3).referee.evening
    assert (evening.match_losers, evening.kept_seats) == ((3,), {})


def test_a_merged_player_who_goes_home_comes_back_to_the_same_score(table, landlord, spoof):
    comes_back_as(playing(table, "Ann", "Bob", dry_leg=True).lose(2), "Bobby").lose(3)
    table.move(moves.Leave(3), moves.Sit(2, 2, moves.Person("Bob"))).lose(2)
    merge(landlord, "Bobby", "Bob")
    table.move(moves.Leave(2)).close()
    (table.folder / "more").write_text("join Bob\n")
    spoof("play", table.folder / "more", "--data", table.folder)
    with closing(schema.open_to_write(table.session.writer.file)) as db:
        journal = Journal(db)
        evening = journal.resume().closing
    assert (evening.present, evening.match.losses, evening.named("bob")) == ({1, 2}, {2: 3}, 2)


def test_a_game_names_its_day_and_its_teams_and_has_the_number_that_people_count(
    table, phone, monkeypatch, spoof
):
    monkeypatch.setattr("time.time", lambda: 1_773_057_600)
    playing(table, "Ann", "Bob", "Cat", "Dan", format="teams").lose(2)
    for page in (phone.get("/games").text, phone.get(f"/games/{FIRST_GAME}").text):
        for part in ("Game 1", "09 Mar 2026", "Team A: Ann and Cat. Team B: Bob and Dan."):
            assert part in page
    assert f"--game {FIRST_GAME}<" in page
    assert spoof("stats", "--data", table.folder, "--game", FIRST_GAME)[0] == 0
