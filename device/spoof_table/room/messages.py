"""What tables say to each other. Each message is its sender's whole state, never a change."""

import re
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from spoof_table.rules.competition.tables import Handout
from spoof_table.rules.fixture import Fixture, Result
from spoof_table.rules.house import CHOICES, MAX_PLAYERS, House
from spoof_table.text.spelling import tidy_name

ORGANISER, MOST_TABLES = 1, 60
MOST_BYTES = 128_000
ROOT = "spoof/v1"
CARD, SCHOOL, HERE = "card", "school", "here"

_TOPIC = re.compile(rf"{ROOT}/table-([1-9][0-9]?)/({CARD}|{SCHOOL}|{HERE})")
_MOST_GAMES = 99


@dataclass(frozen=True)
class Card:
    """From a table: the result of every game that it has played tonight, and the one it is on."""

    results: tuple[Result, ...]
    under_way: Fixture | None = None

    def __post_init__(self) -> None:
        _check(self.results)


@dataclass(frozen=True)
class Here:
    """From a table or, with no seats, from the broker once the table has gone."""

    seats: int

    def __post_init__(self) -> None:
        _require(0 <= self.seats <= MAX_PLAYERS, "seats")


@dataclass(frozen=True)
class Orders:
    """From the organiser: the school that this table is to play, if any."""

    handout: Handout | None

    def __post_init__(self) -> None:
        if not (handout := self.handout):
            return
        school, players = handout.school, handout.school.players
        _require(0 < len(players) == len({*players}) <= MAX_PLAYERS and min(players) > 0, "players")
        _require(all(0 < seat <= MAX_PLAYERS for seat in school.late.values()), "seats")
        _require({*school.late, *school.leavers} <= {*players}, "latecomers or leavers")
        _require(len({school.seat_of[p] for p in school.playing}) == len(school.playing), "seats")
        _require(handout.seconds.keys() <= handout.names.keys() == {*players}, "names")
        _require(0 < school.terms.games <= _MOST_GAMES, "games")
        for name in (school.label, *handout.names.values(), *handout.seconds.values()):
            tidy_name(name)
        for setting in CHOICES:
            House().set(setting, handout.house.value(setting))
        _check(school.results)


Message = TypeVar("Message", Card, Here, Orders)


def login(table: int) -> str:
    return f"table-{table}"


def topic(table: int | None, kind: str) -> str:
    """With no table, that of every table."""
    return f"{ROOT}/{login(table) if table else '+'}/{kind}"


def sender(of_topic: str) -> tuple[int, str]:
    if not (found := _TOPIC.fullmatch(of_topic)):
        raise ValueError("it is on no topic of ours")
    return int(found[1]), found[2]


def written(message: Card | Here | Orders) -> bytes:
    return msgspec.json.encode(message)


def read(payload: bytes, kind: type[Message]) -> Message:
    """Raises `ValueError`, with the reason."""
    if len(payload) > MOST_BYTES:
        raise ValueError(f"it is over {MOST_BYTES} bytes")
    try:
        return msgspec.json.decode(payload, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error


def _check(results: tuple[Result, ...]) -> None:
    for result in results:
        order, players = result.order, result.fixture.players
        _require(len(order) == len({*order}.intersection(players)) != 1, "order of exit")
        _require(result.revision > 0, "revision")


def _require(sound: bool, what: str) -> None:
    if not sound:
        raise ValueError(f"it has impossible {what}")
