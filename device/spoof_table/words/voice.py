"""What the table says aloud, for players who are looking at each other."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from spoof_table.rules import events, moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.game import How
from spoof_table.rules.house import MAX_PLAYERS, Forfeit, House
from spoof_table.rules.round import Player, Round
from spoof_table.values.records import (
    Asked,
    Disputed,
    Doubt,
    Happening,
    Objection,
    Record,
    Refused,
    ShowNext,
)
from spoof_table.words import screen as words


class Tune(Enum):
    """The tones that the table can play."""

    CLICK = auto()
    REFUSAL = auto()
    YOUR_TURN = auto()  # where there is no voice to say whose
    OPEN_UP = auto()
    ADDED = auto()  # a hand, to the climbing total
    NEAR_MISS = auto()
    OUT = auto()
    COME_AND_JOIN_US = auto()
    DUEL = auto()
    LOSER = auto()


@dataclass(frozen=True)
class Speech:
    """The first wording that the voice has ready or, failing all of them, the tune."""

    wordings: tuple[str, ...]
    tune: Tune | None = None


Cue: TypeAlias = Tune | Speech

TO_CALL, IS_OUT, SHOW = "{} to call.", "{} is out!", "{}, show your hand."
LOSES, BUYS = "{} loses.", "{} buys the round!"
OPEN, NOBODY, BUM_SHOUT = "Open your hands!", "Nobody is out.", "Bum shout!"
TOTAL, FULL_HOUSE, DRY_LEG = "That makes {}.", "Full house!", "Dry leg. Play it again."
ONE_OFF, SAFE, LAST_TWO = "One off!", "And safe.", "The last two."
BY_NAME = "{}!"
_WITH_A_NAME = (TO_CALL, IS_OUT, BUYS, LOSES, SHOW, BY_NAME)


def stock_phrases() -> list[str]:
    """All that can be said without a name, the commonest first."""
    numbers = range(House().coins * MAX_PLAYERS + 1)
    seats = [f"Seat {seat}" for seat in range(1, MAX_PLAYERS + 1)]
    return [
        *(OPEN, NOBODY, FULL_HOUSE, BUM_SHOUT, DRY_LEG, ONE_OFF, SAFE, LAST_TWO),
        *map(_number, numbers),
        *(TOTAL.format(number) for number in numbers),
        *dict.fromkeys(map(_advice, Doubt)),
        *phrases_for(seats),
    ]


def phrases_for(names: list[str]) -> list[str]:
    return [wording.format(name) for wording in _WITH_A_NAME for name in names if _sayable(name)]


def cues(record: Record) -> list[Cue]:
    said = [cue for happening in record.happenings for cue in _cues(happening, record.evening)]
    round_ = record.evening.round
    if round_ and isinstance(record.move, moves.Call | moves.TakeBack):
        said.append(_whose_call(round_, record.evening))
    return said


def _cues(happening: Happening, evening: Evening) -> Iterator[Cue]:
    game, round_ = evening.game, evening.round
    match happening:
        case Refused() | Objection() | Disputed() | moves.Replay():
            yield Tune.REFUSAL
        case moves.Call(player, call) if round_ and [*round_.called][-1:] == [player]:
            yield Speech((FULL_HOUSE if call == round_.full_house else _number(call),))
        case events.RoundOpens(opened):
            yield _whose_call(opened, evening)
        case ShowNext(player) | Asked(player, Doubt.BARE):
            yield _about(player, SHOW, evening, Tune.YOUR_TURN)
        case Asked(player, why):
            yield _about(player, BY_NAME, evening, Tune.YOUR_TURN)
            yield Speech((_advice(why),))
        case events.Total(verdict):
            yield Speech((TOTAL.format(verdict.total),))
            if not verdict.out:
                near = {verdict.total - 1, verdict.total + 1} & {*verdict.round.called.values()}
                if near and not verdict.bum_shouters:
                    yield Speech((ONE_OFF,), Tune.NEAR_MISS)
                yield Speech((BUM_SHOUT if verdict.bum_shouters else NOBODY,))
        case events.Out(player) if game:
            yield _about(player, IS_OUT, evening, Tune.OUT)
            if len(game.exits) == 1 and not game.ending:  # once a game is enough to explain it
                yield Speech((SAFE,))
            elif not game.ending:
                yield Tune.COME_AND_JOIN_US
            if len(game.still_in) == 2 and not game.ending:
                yield Speech((LAST_TWO,), Tune.DUEL)
        case events.GameOver(over) if over.ending and over.ending.pays:
            wording = BUYS if over.house.forfeit == Forfeit.ROUND else LOSES
            yield Tune.LOSER
            yield from (_about(player, wording, evening) for player in over.ending.pays)
        case events.GameOver(over) if over.ending and over.ending.how is How.LEFT:
            yield Tune.REFUSAL
        case events.GameOver():
            yield Speech((DRY_LEG,), Tune.REFUSAL)


def _whose_call(round_: Round, evening: Evening) -> Speech:
    if round_.caller:
        return _about(round_.caller, TO_CALL, evening, Tune.YOUR_TURN)
    return Speech((OPEN,), Tune.OPEN_UP)


def _about(player: Player, wording: str, evening: Evening, tune: Tune | None = None) -> Speech:
    names = (words.name(evening, player), f"Seat {evening.seat_of[player]}")
    return Speech(tuple(wording.format(name) for name in names), tune)


def _advice(doubt: Doubt) -> str:
    """It may be heard by somebody with a phone, or with one coin."""
    if doubt is Doubt.UNSURE:
        return words.sentence(words.SPREAD)
    return words.sentence(words.ADVICE_IN_BRIEF[doubt].format(give="give"))


def _number(number: int) -> str:
    return f"{number}." if number else "Spoof!"


def _sayable(name: str) -> bool:
    """An English voice spells out other scripts, and takes double brackets for phonetics."""
    return any(map(str.isalpha, name)) and max(name) <= "\u024f" and "[[" not in name
