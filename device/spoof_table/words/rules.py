"""The house rules, as the table words them."""

import math
from dataclasses import fields

from spoof_table.rules.house import BEYOND_PRESETS, BumShouts, Format, House

_ROOM_FOR = 5  # lines, in the middle of the table

PRESETS = {
    "classic": "Classic",
    "friendly": "Friendly",
    "old_fashioned": "Old-fashioned",
    "mexican": "Mexican",
    "rugby_club": "Rugby club",
}

SETTINGS = {
    "coins": ("Coins each", "One coin each is Mexican Spoof."),
    "duplicates": ("Duplicates", "A taken number may be called again, until two are left."),
    "two_player_limit": ("Two-player limit", "With two left, no opening on SPOOF or FULL HOUSE."),
    "bum_shouts": ("Bum shouts", "A bum shout is a call that your own hand makes impossible."),
    "blind_first_call": ("Blind first call", "The first call comes before anyone picks coins."),
    "reveal": ("Reveal", "Hands open all together, or one by one in calling order."),
    "steady_fists": ("Steady fists", "Fists stay on the pads from the first call to the reveal."),
    "first_starter": ("First game's starter", "Who calls first in the first game."),
    "next_starter": ("Next game's starter", "Who calls first in each game after that."),
    "dry_leg": ("Dry leg", "Lose the game straight after a loss, and it is played again."),
    "gentlemans_exit": ("Gentleman's exit", "Take your leave politely, or be sent back in."),
    "bonus_forfeit": ("Bonus forfeit", "Each exit on SPOOF or FULL HOUSE adds a forfeit."),
    "forfeit": ("Forfeit", "What the loser pays."),
    "format": ("Format", "How the games add up."),
    "losses": ("Losses to lose", "In the losses format, the first to this many loses."),
    "lives": ("Lives each", "In the lives format, everyone starts with this many."),
}

# What to say for a setting that differs from the default, where its meaning does not say it.
_IN_FORCE: dict[tuple[str, object], str] = {
    ("coins", 1): "Mexican Spoof: one coin each.",
    ("bum_shouts", BumShouts.REPLAY): "A bum shout voids the round; your second loses the game.",
    ("bum_shouts", BumShouts.FORFEIT): "A bum shout loses the game at once.",
    ("reveal", "in_turn"): "Hands open one by one, in calling order.",
    ("first_starter", "odd_one_out"): "Odd one out starts the first game.",
    ("first_starter", "random"): "The first game's starter is drawn by lot.",
    ("first_starter", "youngest"): "The youngest starts the first game.",
    ("next_starter", "first_out"): "First out, first shout.",
    ("next_starter", "loser_nominates"): "The loser picks who starts the next game.",
    ("next_starter", "random"): "Each game's starter is drawn by lot.",
}


def value(setting: str, chosen: object) -> str:
    if isinstance(chosen, bool):
        return "On" if chosen else "Off"
    text = str(chosen) if setting == "forfeit" else str(chosen).replace("_", " ")
    return text[:1].upper() + text[1:]


def setting_and_value(house: House, setting: str) -> str:
    return f"{SETTINGS[setting][0]}: {value(setting, house.value(setting))}"


def title(house: House) -> str:
    rules = f"{PRESETS[house.preset] if house.preset else 'House'} rules"
    match house.format:
        case Format.LOSSES:
            return f"{rules}, first to lose {house.losses}"
        case Format.LIVES:
            return f"{rules}, {house.lives} {'life' if house.lives == 1 else 'lives'} each"
        case Format.TEAMS:
            return f"{rules}, in teams"
    return rules


def in_force(house: House) -> tuple[str, ...]:
    changed = ((f.name, v) for f in fields(house) if (v := getattr(house, f.name)) != f.default)
    lines = [SETTINGS[s][1] if v is True else _IN_FORCE.get((s, v)) for s, v in changed]
    return tuple(filter(None, lines)) or ("Three coins each, and any free number is a fair call.",)


def in_brief(house: House) -> tuple[str, ...]:
    """The rules in force, or only their names if their sentences would be too small to read."""
    if len(lines := in_force(house)) <= _ROOM_FOR:
        return lines
    changed = [f.name for f in fields(house) if getattr(house, f.name) != f.default]
    names = [
        SETTINGS[s][0] if house.value(s) is True else setting_and_value(house, s)
        for s in changed
        if s not in BEYOND_PRESETS
    ]
    each = math.ceil(len(names) / _ROOM_FOR)
    return tuple(" · ".join(names[at : at + each]) for at in range(0, len(names), each))


def how_to_play(house: House) -> tuple[str, ...]:
    coins = "0 or 1 coin" if house.coins == 1 else f"0 to {house.coins} coins"
    return (
        f"Hide {coins} in your fist, and hold it out.",
        "In turn, call the total in all the fists: pick a number, then OK.",
        "Open your hand on your pad. Call it right and you are out, and safe.",
        "The last one left in is the loser.",
    )
