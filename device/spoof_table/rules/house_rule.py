"""How a house rule and a format are described. `house.py` gives one description of each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, get_args, get_type_hints


@dataclass(frozen=True, eq=False)
class Rule:
    """All that the menu, the page, the settings, scripts and the rule book know of a house rule."""

    title: str
    meaning: str  # one short sentence, for the menu and the page
    values: tuple[Any, ...] = (False, True)  # the usual one first, unless they are a range
    # What the screen says when the rule has that value. For a rule that is on, it is the meaning.
    in_force: Mapping[Any, str] = field(default_factory=dict)
    ruling: str = ""  # for the rule book, where the meaning is not enough
    values_in_words: str = ""  # where a list of them would not do
    in_presets: bool = True  # a preset leaves alone what a game is played for
    in_a_championship: Any = None  # the only value that one allows, or None if it allows any

    @property
    def is_on_or_off(self) -> bool:
        return all(isinstance(value, bool) for value in self.values)

    @property
    def listed(self) -> str:
        """Its values, as they are written in settings and scripts."""
        *others, last = (str(value).lower() for value in self.values)
        return self.values_in_words or f"{', '.join(others)} or {last}"

    def sentence(self, value: object) -> str | None:
        return self.meaning if value is True else self.in_force.get(value)


@dataclass(frozen=True)
class Scoring:
    """All that the table knows of a format. Its words are given the limit."""

    ruling: str  # for the rule book
    in_the_title: Callable[[int], str] = lambda _: ""
    limit: str = ""  # the house rule that says how many losses are too many; none for no end
    the_losers: Callable[[int], str] = lambda _: ""  # what they did, once the match is over
    knocks_out: bool = False  # at the limit you sit out, and the rest play on until one is left
    teams: bool = False  # two, in alternate seats


def rules_of(house: type) -> dict[str, Rule]:
    """The descriptions by field. Raises `TypeError` if one is missing, or lacks its values."""
    rules = {}
    for name, hint in get_type_hints(house, include_extras=True).items():
        match get_args(hint):
            case (kind, Rule() as rule) if rule.is_on_or_off == (kind is bool):
                rules[name] = rule
            case _:
                raise TypeError(f"the house rule {name} needs a Rule that gives its values")
    return rules
