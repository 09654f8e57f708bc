"""Lists of entrants and score cards, as people really save them."""

import pytest

from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.house import House
from spoof_table.sheets import reading

NAMES = ["Ann Lee", "Zoë O'Neil", "Bob Ray"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "saved",
    [
        "Ann Lee|Zoë O'Neil|Bob Ray",
        "|  Ann   Lee ||Zoë O'Neil|Bob\xa0Ray||",
        "Ann Lee, Zoë O'Neil, Bob Ray",
        "Spoof championship 2026||1. Ann Lee|2. Zoë O'Neil|3) Bob Ray",
        "No,Name|1,Ann Lee|2,Zoë O'Neil|3,Bob Ray|4,|5,|,Total",
        "```|Ann Lee|Zoë O'Neil|Bob Ray|```",
        "Timestamp,What is your name?,Paid|1,Ann Lee,yes|2,Zoë O'Neil,no|3,Bob Ray,no",
        "Player,Name|1,Ann Lee|2,Zoë O'Neil|3,Bob Ray",
        "Name|Ann, Lee|Zoë O'Neil|Bob, Ray",
        "1. Ann Lee|2. Zoë O'Neil|3. Bob Ray|4.|5.",
        "Ann Lee (paid)|Zoë O'Neil 07700 900123|Bob Ray bob@example.org|Total: 3",
        "NAME|Ann Lee|Zoë O'Neil|Bob Ray",
        "sep=;|Club night;;|;;|No;Name;Paid|1;Ann Lee;yes|2;Zoë O'Neil;1,50|3;Bob Ray;",
        'Timestamp,Surname,First name,Email|1,Lee,Ann,a@b|2,"O\'Neil",Zoë,|3,Ray,Bob,"x, y"',
        "1\tAnn Lee\t07700 900001|2\tZoë O'Neil\tz@example.org|3\tBob Ray\t",
    ],
)
def test_a_list_reads_like_a_clean_one(saved, ending, encoding):
    assert reading.entrants(reading.decoded(saved.replace("|", ending).encode(encoding))) == NAMES


def test_columns_that_cannot_be_told_apart_are_not_guessed_at():
    with pytest.raises(ValueError, match="line 1 has several columns"):
        reading.entrants("Ann, Bob, Cat,\nDan, Eve, Fay")


def test_duplicates_are_pointed_out_with_their_lines():
    with pytest.raises(ValueError, match="'Ann' on lines 1 and 4"):
        reading.entrants("Ann\nBob\n\n ANN")


@pytest.mark.parametrize(("saved", "why"), [(b"PK\3\4\0\0", "CSV"), (b"x" * 200_001, "200 kB")])
def test_what_is_not_a_list_is_refused(saved, why):
    with pytest.raises(ValueError, match=why):
        reading.decoded(saved)


@pytest.mark.parametrize(
    "saved",
    [
        "a,1,2\nb,2,1",
        "Heat A\n\nSeat;Name;1;2;3;Total\n1;A;1st;2nd;;19\n2;B;2;1.0;-;19\n",
        "Name,Seat,Game 2,Place,G1\nA,5,2,1,1\nB,6,1,2,2",
        "A 1 2\nB 2 1",
    ],
)
def test_a_card_reads_like_a_clean_one(saved):
    night = organiser.make_the_draw("n", Competition.KENILWORTH, "ABCDEF", 1, House())
    card = reading.score_card(saved, night, night.school("Heat"))
    assert card == {1: {1: 1, 2: 2}, 2: {1: 2, 2: 1}}
