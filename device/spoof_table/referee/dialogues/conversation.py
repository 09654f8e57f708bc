"""Questions that take more than one press, and how they are asked.

A dialogue is a generator: it yields a question and is sent the answer, so that each of them reads
from top to bottom. One that is abandoned is simply never resumed.
"""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias, TypeVar

from spoof_table.referee.keys.entry import Entry
from spoof_table.values.inputs import Key

PATIENCE_S = 15.0
ON_A_PHONE = 2  # times as long, to find a button
NO = 0  # so any answer that stands for a yes is true
UNOPPOSED = -1  # a warning has run its time


@dataclass(frozen=True, eq=False)
class Question:
    """Something that waits, for so long, for an answer."""

    title: str
    lines: tuple[str, ...] = field(default=(), kw_only=True)
    patience_s: float = field(default=PATIENCE_S, kw_only=True)
    # Play goes on round a question, and the dialogue ends if that leaves it with no point.
    matters: Callable[[], object] = field(default=lambda: True, kw_only=True)


@dataclass(frozen=True, eq=False)
class Pick(Question):
    """Pick a number. Backing out or falling silent ends the dialogue, bar a `fallback`."""

    seat: int
    options: Mapping[int, str]
    fallback: int | None = None
    bare_ok: int | None = None
    others: frozenset[int] = frozenset()  # seats that may answer instead
    steps_from: float = -1
    own_words: str = ""  # the setting, if a phone may answer it in words
    # If set, a digit that would make a higher number stands for OK, and begins the next answer.
    highest: int | None = None


@dataclass(frozen=True, eq=False)
class Agreement(Question):
    """Yes or no. The answer is the seat that carried it, or `NO`, which silence is too."""

    jury: frozenset[int]  # the seats that may say yes
    asker: int | None = None  # None if it is the table that asks
    needed: int = 1
    objectors: frozenset[int] = frozenset()  # other seats, which may only say no
    warning: bool = False  # then silence gives `UNOPPOSED`


@dataclass(frozen=True, eq=False)
class OkPrompt(Question):
    """Press OK, for what binds nobody else. The answer is the seat that did, or `NO`."""

    seats: frozenset[int]
    label: str = "OK"


@dataclass(frozen=True, eq=False)
class Pause(Question):
    """Something to watch."""

    coins: Mapping[int, bool]  # by seat: heads?


class CameraView(OkPrompt):
    """The camera's set-up view, until OK."""


@dataclass(frozen=True, eq=False)
class ShowHand(OkPrompt):
    """A hand that Test my table asks for, and then counts on one pad."""

    counting: int | None = None


class PageAddress(OkPrompt):
    """The way to the table's page, until OK."""


class ServiceView(OkPrompt):
    """Every key at every seat is shown and not obeyed, until somebody holds OK."""


_Outcome = TypeVar("_Outcome")
Asking: TypeAlias = Generator[Question, int, _Outcome]
Dialogue: TypeAlias = Asking[None]


class Topic(Enum):
    """What a conversation is about. Play goes on round the first five."""

    MENU = auto()
    SEAT = auto()  # who is sitting there
    PARTNER = auto()  # for a newcomer who makes the teams uneven
    FIX = auto()
    HAND = auto()  # one that the camera does not bear out
    LINE_UP = auto()  # who is in the next game
    STARTER = auto()
    EXIT = auto()
    CARRY_ON = auto()

    @property
    def holds_up_play(self) -> bool:
        return self in (Topic.LINE_UP, Topic.STARTER, Topic.EXIT, Topic.CARRY_ON)


@dataclass(eq=False)
class Conversation:
    """A dialogue under way: its present question, and what has been said in answer."""

    topic: Topic
    dialogue: Dialogue
    owner: int | None
    on_phone: bool  # and so on no other screen, but for what others must agree to
    began: float
    on_no: Callable[[Agreement, int | None], None]  # with the seat that said it, if any did
    question: Question | None = None
    since: float = 0.0  # from when its patience is timed
    entry: Entry | None = None
    ayes: set[int] = field(default_factory=set)
    voted: set[int] = field(default_factory=set)
    tried: dict[int, set[Key]] = field(default_factory=dict)  # in a service view, by seat
    last_tried: int | None = None
    missed: int | None = None  # the last number picked, if it was not on offer
    touched_at: float | None = None  # when a number was last keyed

    @property
    def meant(self) -> bool:
        """Whether it is more than a stray key has opened."""
        return self.on_phone or self.touched_at is not None or isinstance(self.question, Agreement)

    def close(self) -> None:
        self.question = None

    def seconds_left(self, now: float) -> float:
        if not (question := self.question):
            return 0
        longer = ON_A_PHONE if self.on_phone and isinstance(question, Pick) else 1
        return self.since + question.patience_s * longer - now

    def lapse(self, now: float) -> None:
        match self.question:
            case Pick(fallback=None):
                self.close()
            case Pick(fallback=fallback):
                self.answer(fallback, now)
            case Agreement(warning=True):
                self.answer(UNOPPOSED, now)
            case Agreement() as question:
                self.on_no(question, None)
                self.answer(NO, now)
            case _:
                self.answer(NO, now)

    def withdraw(self, now: float) -> None:
        if isinstance(self.question, Agreement):
            self.answer(NO, now)
        else:
            self.close()

    def vote(self, seat: int, now: float, *, yes: bool) -> None:
        """One no is enough, unless the table asks for a majority and there may still be one."""
        question = self.question
        assert isinstance(question, Agreement)
        self.voted.add(seat)
        self.ayes.update([seat] if yes else [])
        could_be = len(self.ayes | (question.jury - self.voted))
        if len(self.ayes) >= question.needed:
            self.answer(seat, now)
        elif not yes and (question.asker or question.needed == 1 or could_be < question.needed):
            self.on_no(question, seat)
            self.answer(NO, now)

    def answer(self, answer: int | None, now: float) -> None:
        """None opens the dialogue."""
        self.question, self.entry, self.missed, self.since = None, None, None, now
        self.ayes, self.voted = set(), set()
        try:
            question = next(self.dialogue) if answer is None else self.dialogue.send(answer)
        except StopIteration:
            return
        if not isinstance(question, Pick) or question.options:  # or they have all gone since
            self.question = question
