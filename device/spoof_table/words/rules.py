"""The house rules, as the table words them."""

import math
from dataclasses import fields
from functools import lru_cache

from spoof_table.rules.house import BEYOND_PRESETS, RULES, House
from spoof_table.words.screen import stake

_ROOM_FOR = 5  # lines, in the middle of the table

PRESETS = {
    "classic": "Classic",
    "friendly": "Friendly",
    "old_fashioned": "Old-fashioned",
    "mexican": "Mexican",
    "rugby_club": "Rugby club",
}


def value(setting: str, chosen: object) -> str:
    if isinstance(chosen, bool):
        return "On" if chosen else "Off"
    text = str(chosen) if setting == "forfeit" else str(chosen).replace("_", " ")
    return text[:1].upper() + text[1:]


def choice(house: House, setting: str, chosen: object) -> str:
    """A format says what it would mean."""
    after = house.set(setting, chosen)
    meaning = after.scoring.in_the_title(after.limit) if setting == "format" else ""
    return value(setting, chosen) + f": {meaning}" * bool(meaning and after.limit)


@lru_cache(maxsize=1)  # every phone asks, in every turn
def in_the_lobby(house: House) -> dict[str, str]:
    """By setting."""
    return {
        "forfeit": f"Playing for\n{stake(house.forfeit)}",
        "format": f"Format\n{house.scoring.in_the_title(house.limit) or house.format}",
        "preset": f"Rules\n{PRESETS.get(house.preset or '', 'our own')}",
    }


def setting_and_value(house: House, setting: str) -> str:
    return f"{RULES[setting].title}: {value(setting, house.value(setting))}"


def title(house: House) -> str:
    rules = f"{PRESETS[house.preset] if house.preset else 'House'} rules"
    return ", ".join(filter(None, (rules, house.scoring.in_the_title(house.limit))))


def in_force(house: House) -> tuple[str, ...]:
    changed = ((f.name, v) for f in fields(house) if (v := getattr(house, f.name)) != f.default)
    lines = [RULES[s].sentence(v) for s, v in changed]
    return tuple(filter(None, lines)) or ("Three coins each, and any free number is a fair call.",)


def in_brief(house: House) -> tuple[str, ...]:
    """The rules in force, or only their names if their sentences would be too small to read."""
    if len(lines := in_force(house)) <= _ROOM_FOR:
        return lines
    changed = [f.name for f in fields(house) if getattr(house, f.name) != f.default]
    names = [
        RULES[s].title if house.value(s) is True else setting_and_value(house, s)
        for s in changed
        if s not in BEYOND_PRESETS
    ]
    each = math.ceil(len(names) / _ROOM_FOR)
    return tuple(" · ".join(names[at : at + each]) for at in range(0, len(names), each))


def how_to_play(house: House) -> tuple[str, ...]:
    coins = "0 or 1 coin" if house.coins == 1 else f"0 to {house.coins} coins"
    return (
        f"Hide {coins} in your fist.",
        "In turn, call the total in all the fists.",
        "Call it right, and you are out and safe.",
        "The last one left in is the loser.",
    )
