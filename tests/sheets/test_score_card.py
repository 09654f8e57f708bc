"""Score cards, as people really type and save them."""

import pytest

from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.house import House
from spoof_table.sheets.score_card import read_card

NAMES = ["A", "Bob 2", "C", "D", "E", "F"]
NIGHT = organiser.make_the_draw("n", Competition.KENILWORTH, NAMES, 1, House(), games=3)


def read(lines):
    return read_card(lines.replace("|", "\n"), NIGHT, NIGHT.school("Heat"))


@pytest.mark.parametrize(
    "lines",
    [
        "a,1,2|bob 2,2,1",
        "Heat A||Seat;Name;1;2;3;Total|1;A;1st;2nd;;19|2;Bob 2;2;1.0;-;19|",
        "Name,Seat,Game 2,Place,G1|A,5,2,1,1|Bob 2,6,1,2,2",
        "Name,1st game,Final game,Notes|A,1,2,late|Bob 2,2,1,",
        "Name,Game 1,Game 1 points,Place in game 2|A,1,10,2|Bob 2,2,9,1",
        "A 1 2|Bob 2 2 1",
        "Name,1.0,2.0|A,1.0,2.0|Bob 2,2.0,1.0",
        "A: 1 2|Bob 2: 2 1",
        "Name,Seat,One,Two,Total|A,2,1,2,19|Bob 2,1,2,1,19",
        "#,Name,Game 1,Game number 2|1,A,1,2|2,Bob 2,2,1",
    ],
)
def test_a_card_reads_like_a_clean_one(lines):
    assert read(lines) == {1: {1: 1, 2: 2}, 2: {1: 2, 2: 1}}


def test_play_offs_follow_the_games():
    card = read("Name,1,Play-off 1,Tie break|A,1,2,|C,2,,1")
    assert card == {1: {1: 1, 3: 2}, 4: {1: 2}, 5: {3: 1}}


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("Name,Game 1,After supper|A,1,2|C,2,1", "which game is in column 'After supper'"),
        ("Name,Game 1,Game 2 (table 3)|A,1,2|C,2,1", "which game is in column 'Game 2 "),
        ("Name,1,2,Final place|A,1,2,1|C,2,1,2", "which game is in column 'Final place'"),
        ("Opener,Name,2|1,A,2|2,C,1", "which game is in column 'Opener'"),
        ("Name,0,1|A,1,2|C,2,1", "which game is in column '0'"),
        ("Name,1,Nightcap|A,1,second|C,2,first", "which game is in column 'Nightcap'"),
        ("Name,Game 1|A,1,2|C,2,1", "which game is in column 3"),
        ("Name,Game 1,G1|A,1,2|C,2,1", "two columns are game 1"),
        ("Bob,2,1|A,1,2", "line 1: unknown player 'Bob'"),
        ("Name,1,2|Bob,1,2|A,2,1", "line 2: unknown player 'Bob'"),
        ("A,1|A,2", "on the card twice"),
        ("A,first", "not a place"),
        ("A|C", "no places"),
    ],
)
def test_no_game_is_dropped_in_silence(lines, why):
    with pytest.raises(ValueError, match=why):
        read(lines)
