"""The house rules and formats: their names, their values, and the named sets of them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum, auto
from typing import Any

from spoof_table.text.spelling import plain, quoted, spelled_out, unknown

MIN_PLAYERS, MAX_PLAYERS = 2, 12
MAX_FORFEIT_LETTERS = 80


class BumShouts(StrEnum):
    ALLOWED = auto()
    REPLAY = auto()
    FORFEIT = auto()


class Reveal(StrEnum):
    TOGETHER = auto()
    IN_TURN = auto()


class FirstStarter(StrEnum):
    PROPOSER = auto()
    ODD_ONE_OUT = auto()
    RANDOM = auto()
    YOUNGEST = auto()


class NextStarter(StrEnum):
    FIRST_OUT = auto()
    LOSER_NOMINATES = auto()
    RANDOM = auto()


class Forfeit(StrEnum):
    ROUND = auto()
    POINT = auto()
    DARE = auto()


class Format(StrEnum):
    CASUAL = auto()
    LOSSES = auto()
    LIVES = auto()
    TEAMS = auto()


class RuleError(ValueError):
    """A setting that does not exist or cannot apply. The message gives the reason."""


@dataclass(frozen=True)
class House:
    coins: int = 3
    duplicates: bool = False
    two_player_limit: bool = False
    bum_shouts: BumShouts = BumShouts.ALLOWED
    blind_first_call: bool = False
    reveal: Reveal = Reveal.TOGETHER
    steady_fists: bool = False
    first_starter: FirstStarter = FirstStarter.PROPOSER
    next_starter: NextStarter | None = None  # unset, it depends on the coins
    dry_leg: bool = False
    gentlemans_exit: bool = False
    bonus_forfeit: bool = False
    forfeit: str = Forfeit.ROUND
    format: Format = Format.CASUAL
    losses: int = 3
    lives: int = 3

    def value(self, name: str) -> Any:
        return self.later_starter if name == "next_starter" else getattr(self, name)

    @property
    def later_starter(self) -> NextStarter:
        # With one coin the first caller's seat matters too much to be earned.
        unset = NextStarter.RANDOM if self.coins == 1 else NextStarter.FIRST_OUT
        return self.next_starter or unset

    @property
    def preset(self) -> str | None:
        return next((name for name in PRESETS if self.set("preset", name) == self), None)

    def set(self, name: str, value: object) -> "House":
        """These rules with one setting, or a whole `preset`, changed as a person would word it."""
        match setting := plain(name):
            case "preset":
                chosen: House = _choose(setting, value, PRESETS)
                return replace(chosen, **{kept: getattr(self, kept) for kept in BEYOND_PRESETS})
            case "forfeit":
                return replace(self, forfeit=_forfeit(value))
            case _ if setting in CHOICES:
                spelled = {str(choice).lower(): choice for choice in CHOICES[setting]}
                return replace(self, **{setting: _choose(setting, value, spelled)})
        raise RuleError(unknown("setting", name, ["preset", *CHOICES]))

    def check(self, players: int) -> None:
        if players < MIN_PLAYERS:
            raise RuleError(f"Spoof takes {MIN_PLAYERS} players or more, and there is {players}")
        if self.format is Format.TEAMS and (players < 4 or players % 2):
            raise RuleError(f"teams need an even number of players, 4 or more, not {players}")


_KINDS: dict[str, tuple[Any, ...]] = {
    "coins": (3, 1),
    "bum_shouts": (*BumShouts,),
    "reveal": (*Reveal,),
    "first_starter": (*FirstStarter,),
    "next_starter": (*NextStarter,),
    "forfeit": (*Forfeit,),
    "format": (*Format,),
    "losses": (*range(1, 21),),
    "lives": (*range(1, 6),),
}
CHOICES = {field.name: _KINDS.get(field.name, (False, True)) for field in fields(House)}

PRESETS = {
    "classic": House(),
    "friendly": House(bum_shouts=BumShouts.REPLAY, dry_leg=True),
    "old_fashioned": House(
        bum_shouts=BumShouts.FORFEIT,
        two_player_limit=True,
        reveal=Reveal.IN_TURN,
        steady_fists=True,
        first_starter=FirstStarter.ODD_ONE_OUT,
    ),
    "mexican": House(coins=1),
    "rugby_club": House(
        bum_shouts=BumShouts.FORFEIT,
        gentlemans_exit=True,
        bonus_forfeit=True,
        first_starter=FirstStarter.YOUNGEST,
        next_starter=NextStarter.LOSER_NOMINATES,
    ),
}
# A preset says how a game is played, and leaves alone what it is played for.
BEYOND_PRESETS = ("forfeit", "format", "losses", "lives")


def _choose(setting: str, value: object, choices: Mapping[str, Any]) -> Any:
    word = spelled_out(value)
    if word in choices:
        return choices[word]
    if all(map(str.isdigit, choices)):
        first, *between, last = sorted(choices, key=int)
        span = f"{first} {'to' if between else 'or'} {last}"
        raise RuleError(f"{setting} must be {span}, not {quoted(value)}")
    raise RuleError(unknown(f"{setting} value", value, choices))


def _forfeit(value: object) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else ""
    if not 0 < len(text) <= MAX_FORFEIT_LETTERS or not text.isprintable():
        raise RuleError(f"forfeit must be some words, {MAX_FORFEIT_LETTERS} letters at most")
    return next((kind for kind in Forfeit if kind == plain(text)), text)
