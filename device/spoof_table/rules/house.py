"""The house rules and formats: their names, their values, and the named sets of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated, Any

from spoof_table.rules.house_rule import Rule, Scoring, rules_of
from spoof_table.text.spelling import plain, quoted, spelled_out, unknown

MIN_PLAYERS, MAX_PLAYERS = 2, 12
MAX_FORFEIT_LETTERS = 80


class BumShouts(StrEnum):
    """What follows a call that the caller's own hand makes impossible."""

    ALLOWED = auto()
    REPLAY = auto()
    FORFEIT = auto()


class Reveal(StrEnum):
    """How the hands are opened."""

    TOGETHER = auto()
    IN_TURN = auto()


class FirstStarter(StrEnum):
    """Who calls first in the first game."""

    PROPOSER = auto()
    ODD_ONE_OUT = auto()
    RANDOM = auto()
    YOUNGEST = auto()


class NextStarter(StrEnum):
    """Who calls first in each later game."""

    FIRST_OUT = auto()
    LOSER_NOMINATES = auto()
    RANDOM = auto()


class Forfeit(StrEnum):
    """What the loser pays, unless the house has words of its own."""

    ROUND = auto()
    POINT = auto()
    DARE = auto()


class Format(StrEnum):
    """How the games add up to a match."""

    CASUAL = auto()
    LOSSES = auto()
    LIVES = auto()
    TEAMS = auto()


FORMATS = {
    Format.CASUAL: Scoring("losses are just tallied."),
    Format.LOSSES: Scoring(
        "the first to a set number of losses loses the match.",
        in_the_title=lambda limit: f"first to lose {limit}",
        limit="losses",
        the_losers=lambda limit: f"lost {limit} game{'s' * (limit > 1)}",
    ),
    Format.LIVES: Scoring(
        "each loss costs a life, and the last player with one left wins.",
        in_the_title=lambda limit: f"{limit} {'life' if limit == 1 else 'lives'} each",
        limit="lives",
        the_losers=lambda _: "ran out of lives",
        knocks_out=True,
    ),
    Format.TEAMS: Scoring(
        "an even number of four or more sit in alternate seats, and a team pays when only its "
        "players are left in.",
        in_the_title=lambda _: "in teams",
        teams=True,
    ),
}


class RuleError(ValueError):
    """A setting that does not exist or cannot apply. The message gives the reason."""


@dataclass(frozen=True)
class House:
    """The rules in force. Each field is a house rule, and carries its one description."""

    coins: Annotated[
        int,
        Rule(
            "Coins each",
            "One coin each is Mexican Spoof.",
            values=(3, 1),
            values_in_words="3, or 1 for Mexican Spoof",
            in_force={1: "Mexican Spoof: one coin each."},
            ruling="With one coin each, the game is Mexican Spoof. After its first game the "
            "starter is drawn by lot, unless `next_starter` is set.",
        ),
    ] = 3
    duplicates: Annotated[
        bool,
        Rule(
            "Duplicates",
            "A taken number may be called again, until two are left.",
            ruling="A number that is taken may be called again, until only two players are left. "
            "If several players call the total, none of them is out.",
        ),
    ] = False
    two_player_limit: Annotated[
        bool,
        Rule(
            "Two-player limit",
            "With two left, no opening on SPOOF or FULL HOUSE.",
            ruling="With two left, the first caller may not call SPOOF or FULL HOUSE.",
        ),
    ] = False
    bum_shouts: Annotated[
        BumShouts,
        Rule(
            "Bum shouts",
            "A bum shout is a call that your own hand makes impossible.",
            values=(*BumShouts,),
            in_force={
                BumShouts.REPLAY: "A bum shout voids the round; your second loses the game.",
                BumShouts.FORFEIT: "A bum shout loses the game at once.",
            },
            ruling="A bum shout is a call that your own hand makes impossible. Its penalty comes "
            "before anyone's correct call. With `replay` the round is played again, and "
            "your second bum shout in a game loses it. With `forfeit` the earliest bum "
            "shout loses the game at once.",
        ),
    ] = BumShouts.ALLOWED
    blind_first_call: Annotated[
        bool,
        Rule("Blind first call", "The first call comes before anyone picks coins."),
    ] = False
    reveal: Annotated[
        Reveal,
        Rule(
            "Reveal",
            "Hands open all together, or one by one in calling order.",
            values=(*Reveal,),
            in_force={Reveal.IN_TURN: "Hands open one by one, in calling order."},
            ruling="With `in_turn`, hands open one by one, in the order of calling.",
        ),
    ] = Reveal.TOGETHER
    steady_fists: Annotated[
        bool,
        Rule(
            "Steady fists",
            "Fists stay on the pads from the first call to the reveal.",
            ruling="The table remarks on a fist that leaves its pad during the calls.",
        ),
    ] = False
    first_starter: Annotated[
        FirstStarter,
        Rule(
            "First game's starter",
            "Who calls first in the first game.",
            values=(*FirstStarter,),
            in_force={
                FirstStarter.ODD_ONE_OUT: "Odd one out starts the first game.",
                FirstStarter.RANDOM: "The first game's starter is drawn by lot.",
                FirstStarter.YOUNGEST: "The youngest starts the first game.",
            },
            ruling="This picks who calls first in the first game. With `odd_one_out` everyone "
            "tosses a coin, and a lone head or tail starts; if there is none, those with "
            "heads toss again. When two toss, the second starts if the coins match. With "
            "`youngest`, the proposer starts if nobody owns up in 15 s.",
        ),
    ] = FirstStarter.PROPOSER
    next_starter: Annotated[
        NextStarter | None,
        Rule(
            "Next game's starter",
            "Who calls first in each game after that.",
            values=(*NextStarter,),
            in_force={
                NextStarter.FIRST_OUT: "First out, first shout.",
                NextStarter.LOSER_NOMINATES: "The loser picks who starts the next game.",
                NextStarter.RANDOM: "Each game's starter is drawn by lot.",
            },
            ruling="This picks who calls first in later games. The loser starts if nobody got out, "
            "or if they nominate nobody in 15 s. If the starter has gone, the next player "
            "clockwise starts.",
        ),
    ] = None  # unset, it depends on the coins
    dry_leg: Annotated[
        bool,
        Rule(
            "Dry leg",
            "Lose the game straight after a loss, and it is played again.",
            ruling="If you lose two games running, the second is void and is played again, once. "
            "This does not excuse a bum shout or a concession.",
            in_a_championship=False,
        ),
    ] = False
    gentlemans_exit: Annotated[
        bool,
        Rule(
            "Gentleman's exit",
            "Take your leave politely, or be sent back in.",
            ruling="When you are out, you have 10 s to take your leave and press OK. If you "
            "forget, the others have 5 s to send you back in. That takes most of them, and "
            "at least two, and can happen to you once a game.",
            in_a_championship=False,
        ),
    ] = False
    bonus_forfeit: Annotated[
        bool,
        Rule(
            "Bonus forfeit",
            "Each exit on SPOOF or FULL HOUSE adds a forfeit.",
            in_a_championship=False,
        ),
    ] = False
    forfeit: Annotated[
        str,
        Rule(
            "Forfeit",
            "What the loser pays.",
            values=(*Forfeit,),
            values_in_words="round, point, dare, or words of your own",
            ruling="This is what the loser pays. The screen shows it throughout the game.",
            in_presets=False,
            in_a_championship=Forfeit.POINT,
        ),
    ] = Forfeit.ROUND
    format: Annotated[
        Format,
        Rule(
            "Format",
            "How the games add up.",
            values=(*Format,),
            ruling="".join(f"With `{name}`, {FORMATS[name].ruling} " for name in Format)
            + "Changing the format starts a new match.",
            in_presets=False,
            in_a_championship=Format.CASUAL,
        ),
    ] = Format.CASUAL
    losses: Annotated[
        int,
        Rule(
            "Losses to lose",
            "In the losses format, the first to this many loses.",
            values=(*range(1, 21),),
            values_in_words="1 to 20",
            ruling="In the losses format, the first to this many loses. Changing it starts a new "
            "match.",
            in_presets=False,
        ),
    ] = 3
    lives: Annotated[
        int,
        Rule(
            "Lives each",
            "In the lives format, everyone starts with this many.",
            values=(*range(1, 6),),
            values_in_words="1 to 5",
            ruling="In the lives format, everyone starts with this many. Changing it starts a new "
            "match.",
            in_presets=False,
        ),
    ] = 3

    def value(self, name: str) -> Any:
        return self.later_starter if name == "next_starter" else getattr(self, name)

    @property
    def later_starter(self) -> NextStarter:
        # With one coin the first caller's seat matters too much to be earned.
        unset = NextStarter.RANDOM if self.coins == 1 else NextStarter.FIRST_OUT
        return self.next_starter or unset

    @property
    def scoring(self) -> Scoring:
        return FORMATS[self.format]

    @property
    def limit(self) -> int:
        """How many losses are too many, or 0 if the match has no end."""
        return getattr(self, self.scoring.limit) if self.scoring.limit else 0

    @cached_property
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

    def for_a_championship(self) -> "House":
        """These rules, less whatever would stop a game from giving each player a place."""
        fixed = {name: rule.in_a_championship for name, rule in RULES.items()}
        return replace(self, **{name: only for name, only in fixed.items() if only is not None})

    def check(self, players: int) -> None:
        if players < MIN_PLAYERS:
            raise RuleError(f"Spoof takes {MIN_PLAYERS} players or more, and there is {players}")
        if self.scoring.teams and (players < 4 or players % 2):
            raise RuleError(f"teams need an even number of players, 4 or more, not {players}")

    def fits(self, seats: int) -> bool:
        """Whether a table with that many seats can play by these rules."""
        return not self.scoring.teams or seats >= 4


RULES = rules_of(House)
CHOICES = {name: rule.values for name, rule in RULES.items()}
BEYOND_PRESETS = tuple(name for name, rule in RULES.items() if not rule.in_presets)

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
