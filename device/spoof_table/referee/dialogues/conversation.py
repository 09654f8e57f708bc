"""Questions that take more than one press, and how they are asked.

A dialogue is a generator: it yields a question and is sent the answer, so that each of them reads
from top to bottom. One that is abandoned is simply never resumed.
"""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TypeAlias, TypeVar

from spoof_table.referee.keys.entry import Entry, enter
from spoof_table.rules.house import RuleError
from spoof_table.values.inputs import Button, Key
from spoof_table.words import prompts

PATIENCE_S = 15.0
NOT_CARRIED = 0
UNOPPOSED = -1  # carried because there was nobody to ask
YES = 1  # the key of a keyed agreement


@dataclass(frozen=True)
class Question:
    """Something on the screen that waits, for so long, for an answer."""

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
    others: frozenset[int] = frozenset()  # seats that may answer instead
    steps_from: int = -1
    # If set, a digit that would make a higher number stands for OK, and begins the next answer.
    highest: int | None = None


@dataclass(frozen=True)
class Vote(Question):
    """Press OK. The answer is the seat that carried it, `UNOPPOSED` or `NOT_CARRIED`."""

    seats: frozenset[int]
    needed: int = 1
    wary: bool = False  # of a seat that was already pressing OK


@dataclass(frozen=True)
class Agreement(Vote):
    """Other seats must agree to something. A keyed one takes `YES` before its OK."""

    wary: bool = True
    keyed: bool = False


@dataclass(frozen=True)
class Pause(Question):
    """Something to watch."""

    coins: Mapping[int, bool]  # by seat: heads?


@dataclass(frozen=True)
class CameraView(Vote):
    """The camera's set-up view, until OK."""


@dataclass(frozen=True)
class ShowHand(Vote):
    """A hand that Test my table asks for, and then counts on one pad."""

    counting: int | None = None


@dataclass(frozen=True)
class PageAddress(Vote):
    """The way to the table's page, until OK."""


@dataclass(frozen=True)
class ServiceView(Vote):
    """Every key at every seat is shown and not obeyed, until somebody holds OK."""


_Outcome = TypeVar("_Outcome")
Asking: TypeAlias = Generator[Pick | Vote | Pause, int, _Outcome]
Dialogue: TypeAlias = Asking[None]


class Topic(Enum):
    """What a conversation is about. The first four belong to one seat, and hold up nobody."""

    MENU = auto()
    SEAT = auto()  # who is sitting there
    PARTNER = auto()  # for a newcomer who makes the teams uneven
    FIX = auto()
    LINE_UP = auto()  # who is in the next game
    STARTER = auto()
    EXIT = auto()
    CARRY_ON = auto()

    @property
    def holds_up_play(self) -> bool:
        return self not in (Topic.MENU, Topic.SEAT, Topic.PARTNER, Topic.FIX)


class Conversation:
    """A dialogue under way: its present question, and what has been pressed in answer."""

    def __init__(self, topic: Topic, dialogue: Dialogue, owner: int | None, now: float) -> None:
        self.topic, self.owner, self.began = topic, owner, now
        self.question: Pick | Vote | Pause | None = None
        self.entry: Entry | None = None
        self.votes: set[int] = set()
        self.tried: dict[int, set[Key]] = {}  # in a service view, by seat
        self.last_tried: int | None = None
        self.missed: int | None = None  # the last number picked, if it was not on offer
        self.touched_at: float | None = None  # when a number was last picked or keyed
        self._keyed_yes: dict[int, Entry] = {}
        self._dialogue, self._since = dialogue, now

    def open(self) -> None:
        self._answer(None, self.began)

    def close(self) -> None:
        self.question = None

    def seconds_left(self, now: float) -> float:
        return self._since + self.question.patience_s - now if self.question else 0

    def extend(self, seconds: float) -> None:
        self._since += seconds

    def tick(self, now: float) -> None:
        if not self.question or self.seconds_left(now) > 0:
            return
        answer = self.question.fallback if isinstance(self.question, Pick) else NOT_CARRIED
        if answer is None:
            self.close()
        else:
            self._answer(answer, now)

    def takes(self, seat: int, key: Key, now: float, *, mashing: bool = False) -> bool:
        """Whether the press was meant for this conversation, which has then acted on it.

        Raises `RuleError`, with the reason, for an OK that was meant for it but does nothing.
        """
        match self.question:
            case ServiceView() if key is Button.MENU:
                self.close()
            case ServiceView():
                self.tried.setdefault(seat, set()).add(key)
                self.last_tried, self._since = seat, now
            case Pick() as pick if seat == pick.seat:
                self._pick(pick, key, now)
            case Pick() as pick if seat in pick.others:
                pick = replace(pick, seat=seat, others=pick.others | {pick.seat})
                self.question, self.entry = pick, None
                self._pick(pick, key, now)
            case ShowHand(counting=None) if key is Button.BACK:
                self._answer(NOT_CARRIED, now)
            case ShowHand() if key is Button.BACK:
                pass  # it is being counted
            case Agreement(keyed=True) as vote:
                self._key_agreement(vote, seat, key, now)
            case Vote() as vote if key is Button.OK and seat in vote.seats:
                if vote.wary and mashing:
                    raise RuleError(prompts.STOP_MASHING)
                self._count(vote, seat, now)
            case Vote() if key is Button.BACK and seat == self.owner:
                self.close()
            case _:
                return False
        return True

    def _key_agreement(self, vote: Agreement, seat: int, key: Key, now: float) -> None:
        entry = self._keyed_yes.pop(seat, None)
        if key is Button.BACK:
            self.close()
        elif key not in (Button.OK, Button.MENU):
            self._keyed_yes[seat] = enter(
                entry, key, (YES - 1, YES, YES + 1), now
            )  # two steps away
        elif seat not in vote.seats:
            raise RuleError(prompts.ANOTHER_SEAT)
        elif entry and entry.number == YES and not entry.stale(now):
            self._count(vote, seat, now)
        else:
            raise RuleError(prompts.KEY_TO_AGREE)

    def _count(self, vote: Vote, seat: int, now: float) -> None:
        self.votes.add(seat)
        if len(self.votes) >= vote.needed:
            self._answer(seat, now)

    def _pick(self, pick: Pick, key: Key, now: float) -> None:
        number = self.entry.number if self.entry else pick.bare_ok
        self.missed = None
        if self.topic is Topic.MENU:  # which holds nobody up, and so can afford to wait
            self._since = now
        if key is Button.OK or (key is Button.MENU and self.entry):
            self.entry = None
            if number in pick.options:
                self._answer(number, now)
            elif number is not None:
                self.missed = number
            elif self.topic is Topic.MENU:
                self.close()
            else:
                raise RuleError(prompts.PICK_FIRST)
        elif key in (Button.BACK, Button.MENU):
            if not self.entry and pick.fallback is None:
                self.close()
            self.entry = None
        else:
            self.touched_at = now
            longer = enter(self.entry, key, sorted(pick.options), now, pick.steps_from)
            typed_on = self.entry and not longer.steps and longer.began == self.entry.began
            runs_on = pick.highest is not None and not 9 < longer.number <= pick.highest
            if typed_on and runs_on and number in pick.options:
                self._answer(number, now)
                self.takes(pick.seat, key, now)
            else:
                self.entry = longer

    def _answer(self, answer: int | None, now: float) -> None:
        self.question, self.entry, self.votes, self._since = None, None, set(), now
        self._keyed_yes = {}
        try:
            question = next(self._dialogue) if answer is None else self._dialogue.send(answer)
        except StopIteration:
            return
        if isinstance(question, Pick) and not question.options:
            return  # they have all gone since it was chosen
        self.question = question
        if isinstance(question, Vote) and not question.seats:
            self._answer(UNOPPOSED, now)
