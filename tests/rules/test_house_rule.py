from dataclasses import make_dataclass
from typing import Annotated

import pytest

from docs import write_rule_book
from spoof_table.rules.house import PRESETS, RULES, Forfeit, House
from spoof_table.rules.house_rule import Rule, rules_of


@pytest.mark.parametrize("hint", [bool, int | None, Annotated[int, Rule("Jokers", "How many.")]])
def test_a_rule_that_is_not_fully_described_is_refused(hint):
    with pytest.raises(TypeError, match="jokers"):
        rules_of(make_dataclass("House", [("jokers", hint)]))


@pytest.mark.parametrize("name", RULES)
def test_the_usual_value_is_on_offer(name):
    assert House().value(name) in RULES[name].values


def test_a_championship_keeps_only_the_rules_that_it_allows():
    house = PRESETS["rugby_club"].set("format", "lives").set("dry_leg", True).for_a_championship()
    assert house == House(
        bum_shouts=PRESETS["rugby_club"].bum_shouts,
        first_starter=PRESETS["rugby_club"].first_starter,
        next_starter=PRESETS["rugby_club"].next_starter,
        forfeit=Forfeit.POINT,
    )


def test_the_rule_book_is_up_to_date():
    book = write_rule_book.BOOK.read_text(encoding="utf-8")
    assert f"{write_rule_book.table()}\n" in book, "run: python docs/write_rule_book.py"
