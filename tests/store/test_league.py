import csv
import io
import json
from contextlib import closing

import pytest

from spoof_table.rules import moves
from spoof_table.store.journal import schema
from spoof_table.store.league import standings
from spoof_table.values.inputs import Button

ODD_NAMES = ['=HYPERLINK("x")', "Robert'); DROP TABLE people;--", '李, "小"龍']


def read(table, season=None):
    with closing(schema.open_to_read(table.session.writer.file)) as db:
        return standings.read_league(db, season)


def rows(table, *columns):
    return {s.name: tuple(getattr(s, column) for column in columns) for s in read(table).standings}


def test_every_figure_follows_from_the_games(stored_table):
    table = stored_table().sit("Ann", "Bob").game(loser=2).game(loser=2)
    table.move(moves.Sit(3, 3, moves.Person("Cat")))
    table.game(loser=1)
    assert rows(table, "games", "losses", "streak", "best_streak", "first_outs", "spoofs") == {
        "Ann": (3, 1, 0, 2, 2, 2),
        "Bob": (3, 2, 1, 1, 1, 1),
        "Cat": (1, 0, 1, 1, 0, 1),
    }
    assert rows(table, "fair_share")["Ann"] == pytest.approx((1 / 2 + 1 / 2 + 1 / 3,))
    figures = read(table)
    assert figures.tonight == [("Bob", 2), ("Ann", 1)]
    assert (figures.beginners.games, figures.beginners.losses) == (3, 1)
    assert (figures.proposers.games, figures.proposers.losses) == (3, 1)
    assert figures.camera == standings.CameraRecord(read=9)


def test_a_fixed_count_changes_the_league_and_the_cameras_record(stored_table):
    table = stored_table().sit("Ann", "Bob").game(loser=2)
    table.press(1, Button.BACK, 2, 2, Button.OK)
    table.agree(2)
    assert rows(table, "losses") == {"Bob": (0,), "Ann": (1,)}
    assert read(table).camera.corrected == 1


def test_a_regular_picks_their_name_from_the_keypad_next_week(stored_table):
    table = stored_table().sit("Ann", "Bob").game(loser=2)
    table.wait(301)
    table.press(1, Button.MENU, 1, 2, Button.OK, 2, Button.OK)
    table.agree(2)
    table = stored_table()
    table.press(4, Button.OK, Button.MENU)
    for label in ("Pick my name", "Bob"):
        table.press(4, *[n for n, text in table.view.panel.options if text == label], Button.OK)
    table.press(1, Button.OK)
    table.game(loser=4)
    assert rows(table, "losses")["Bob"] == (2,)


def test_the_idle_screen_has_the_top_of_the_same_league(stored_table):
    table = stored_table().sit("Ann", "Bob", "Cat").game(loser=1).game(loser=1).game(loser=3)
    table.wait(301)
    table.session.background.submit(int).result()
    table.wait(0.1)
    assert [row[0] for row in table.view.league[1:]] == [*rows(table)] == ["Bob", "Cat", "Ann"]
    assert table.view.league[3] == ("Ann", "3", "2", "1.0")


def test_names_stay_text_in_sql_and_in_a_spreadsheet(stored_table, spoof):
    table = stored_table().sit(*ODD_NAMES).game(loser=1)
    _, out, _ = spoof("stats", "--data", table.folder, "--json")
    assert {json.loads(line).get("player") for line in out} == {None, *ODD_NAMES}
    _, out, _ = spoof("stats", "--data", table.folder, "--csv")
    assert out[0].startswith("\ufeffName,")
    names = {row[0] for row in csv.reader(io.StringIO("\n".join(out[1:])))}
    assert names == {f"'{ODD_NAMES[0]}", *ODD_NAMES[1:]}


def test_a_past_game_is_exported_as_a_script_that_replays_it(stored_table, spoof, tmp_path):
    table = stored_table().sit("Mary Jo", "O'Brien", "李小龍").game(loser=2)
    (tmp_path / "game").write_text(
        "\n".join(spoof("stats", "--data", table.folder, "--game", 2)[1]), encoding="utf-8"
    )
    replayed = [json.loads(line) for line in spoof("play", "game", "--json")[1]]
    play = ("call", "total", "out", "loser")
    assert [e for e in replayed if e["event"] in play] == [
        e for e in table.events if e["event"] in play
    ]


@pytest.mark.parametrize("arguments", ["--game 99", "--game 1", "--season 7", "--data nowhere"])
def test_what_is_not_there_is_one_line(stored_table, spoof, arguments):
    status, out, err = spoof("stats", "--data", stored_table().folder, *arguments.split())
    assert (status, out, len(err)) == (2, [], 1)
