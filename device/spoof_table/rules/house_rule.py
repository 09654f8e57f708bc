"""How a house rule is described. `house.py` gives one description for each field of `House`."""

from collections.abc import Mapping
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
