"""Questions that take more than one press, and the machinery that puts them.

A dialogue is a generator: it yields a question and is sent the answer, so that each of them reads
from top to bottom. One that is abandoned is simply never resumed.
"""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias

from spoof_table.table.entry import Entry, enter
from spoof_table.values.inputs import Button, Key

PATIENCE_S = 15.0
NOT_CARRIED = 0
UNOPPOSED = -1  # carried because there was nobody to ask


@dataclass(frozen=True)
class Question:
    title: str
    lines: tuple[str, ...] = field(default=(), kw_only=True)
    patience_s: float = field(default=PATIENCE_S, kw_only=True)


@dataclass(frozen=True)
class Pick(Question):
    """Pick a number, then OK. Backing out or falling silent ends the dialogue, bar a `fallback`."""

    seat: int
    options: Mapping[int, str]
    fallback: int | None = None
    bare_ok: int | None = None
    runs_on: bool = False  # a further digit may stand for OK, and begins the next answer


@dataclass(frozen=True)
class Vote(Question):
    """Press OK. The answer is the seat that carried it, `UNOPPOSED` or `NOT_CARRIED`."""

    seats: frozenset[int]
    needed: int = 1


@dataclass(frozen=True)
class Pause(Question):
    """Something to watch."""

    coins: Mapping[int, bool]  # by seat: heads?


@dataclass(frozen=True)
class CameraView(Vote):
    """The camera's set-up view, until OK."""


@dataclass(frozen=True)
class PhoneView(Vote):
    """The way to the table's page, until OK."""


@dataclass(frozen=True)
class ServiceView(Vote):
    """Every key at every seat is shown and not obeyed, until somebody holds OK."""


Dialogue: TypeAlias = Generator[Pick | Vote | Pause, int, None]


class Topic(Enum):
    MENU = auto()
    NAME = auto()
    FIX = auto()
    STARTER = auto()
    EXIT = auto()
    CARRY_ON = auto()

    @property
    def holds_up_play(self) -> bool:
        return self not in (Topic.MENU, Topic.NAME)


class Conversation:
    def __init__(self, topic: Topic, dialogue: Dialogue, owner: int | None, now: float) -> None:
        self.topic, self.owner = topic, owner
        self.question: Pick | Vote | Pause | None = None
        self.entry: Entry | None = None
        self.votes: set[int] = set()
        self.tried: dict[int, set[Key]] = {}  # in a service view, by seat
        self.last_tried: int | None = None
        self.missed: int | None = None  # the last number picked, if it was not on offer
        self._dialogue, self._since = dialogue, now
        self._answer(None, now)

    def seconds_left(self, now: float) -> float:
        return self._since + self.question.patience_s - now if self.question else 0

    def extend(self, seconds: float) -> None:
        self._since += seconds

    def tick(self, now: float) -> None:
        if not self.question or self.seconds_left(now) > 0:
            return
        answer = self.question.fallback if isinstance(self.question, Pick) else NOT_CARRIED
        if answer is None:
            self.question = None
        else:
            self._answer(answer, now)

    def takes(self, seat: int, key: Key, now: float) -> bool:
        """Whether the press was meant for this conversation, which has then acted on it."""
        match self.question:
            case ServiceView() if key is Button.MENU:
                self.question = None
            case ServiceView():
                self.tried.setdefault(seat, set()).add(key)
                self.last_tried, self._since = seat, now
            case Pick() as pick if seat == pick.seat:
                self._pick(pick, key, now)
            case Vote() as vote if key is Button.OK and seat in vote.seats:
                self.votes.add(seat)
                if len(self.votes) >= vote.needed:
                    self._answer(seat, now)
            case Vote() if key is Button.BACK and seat == self.owner:
                self.question = None
            case _:
                return False
        return True

    def _pick(self, pick: Pick, key: Key, now: float) -> None:
        number = self.entry.number if self.entry else pick.bare_ok
        self.missed = None
        if self.topic is Topic.MENU:  # which holds nobody up, and so can afford to wait
            self._since = now
        if key is Button.OK or (key is Button.MENU and self.entry):
            self.entry = None
            if number in pick.options:
                self._answer(number, now)
            elif number is None and self.topic is Topic.MENU:
                self.question = None
            else:
                self.missed = number
        elif key in (Button.BACK, Button.MENU):
            if not self.entry and pick.fallback is None:
                self.question = None
            self.entry = None
        else:
            longer = enter(self.entry, key, sorted(pick.options), now)
            if pick.runs_on and number in pick.options and longer.number not in pick.options:
                self._answer(number, now)
                self.takes(pick.seat, key, now)
            else:
                self.entry = longer

    def _answer(self, answer: int | None, now: float) -> None:
        self.question, self.entry, self.votes, self._since = None, None, set(), now
        try:
            question = next(self._dialogue) if answer is None else self._dialogue.send(answer)
        except StopIteration:
            return
        if isinstance(question, Pick) and not question.options:
            return  # they have all gone since it was chosen
        self.question = question
        if isinstance(question, Vote) and not question.seats:
            self._answer(UNOPPOSED, now)
