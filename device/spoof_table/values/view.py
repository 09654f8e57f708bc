"""All that the screen, the lamps and the camera may know. Two equal views look the same."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from spoof_table.rules.verdict import Hand
from spoof_table.values.health import Finding
from spoof_table.values.machine import Hotspot
from spoof_table.values.moments import Moment, Recap
from spoof_vision.reading import Sighting

League: TypeAlias = tuple[tuple[str, ...], ...]  # rows, the headings first


class Phase(Enum):
    """What the table is doing. It is worked out afresh from the state, and never stored."""

    ASLEEP = auto()  # people are seated, but nobody has pressed a key for a long time
    BETWEEN_GAMES = auto()
    LAST_WORD = auto()  # a game has just ended, and its loser stays on the screen for a moment
    CALLING = auto()
    REVEALING = auto()  # from the last call to the total
    ASKING = auto()  # a question holds up play, such as a toss or an exit


class SeatStatus(Enum):
    """Where a seat's player stands in the game."""

    EMPTY = auto()
    AWAY = auto()  # kept for a player who has stepped away
    WAITING = auto()  # seated, but not in this game
    IN = auto()
    OUT = auto()
    LOSER = auto()


@dataclass(frozen=True)
class Seat:
    """One seat's card."""

    number: int
    standing: SeatStatus = SeatStatus.EMPTY
    name: str = ""
    house_player: bool = False
    lit: bool = False
    call: int | None = None
    entry: int | None = None  # of a call. That of a hand is never shown.
    pending: bool = False  # the call is not stored yet
    hand: Hand | None = None
    still: Sighting | None = None
    asked: bool = False
    unsure: bool = False  # of the heap in its still, which the player is to spread
    prompt: str = ""  # along the foot of the card
    heads: bool | None = None
    tags: tuple[str, ...] = ()
    tally: str = ""
    fist_out: bool = False
    sealed: bool = False  # it has picked a hand that is not yet open
    on_phone: bool = False
    invitation: str = ""  # to sit here
    may_click: bool = False  # its hand


@dataclass(frozen=True)
class Number:
    """One tile of the strip."""

    value: int
    name: str = ""  # SPOOF or FULL HOUSE
    taken_by: tuple[int, ...] = ()  # seats
    callable: bool = True
    in_the_slot: bool = False
    pointed_at: bool = False
    passed: bool = False  # the running total has gone beyond it
    hit: bool = False
    names_rules: bool = False  # it is no number, but a set of rules


@dataclass(frozen=True)
class Sum:
    """The hands in calling order, by seat; None for one that is not added yet."""

    hands: tuple[tuple[int, int | None], ...]

    @property
    def total(self) -> int:
        return sum(coins or 0 for _, coins in self.hands)


class Page(Enum):
    """What fills a panel."""

    WORDS = auto()
    CAMERA = auto()
    PHONE = auto()
    SERVICE = auto()


@dataclass(frozen=True)
class Panel:
    """A page laid over the table."""

    title: str
    lines: tuple[str, ...] = ()
    options: tuple[tuple[int, str], ...] = ()
    chosen: int | None = None
    hint: str = ""
    page: Page = Page.WORDS
    findings: tuple[Finding, ...] = ()
    jury: tuple[int, ...] = ()  # the seats that can say yes or no to it
    answers: tuple[str, str] = ("", "")  # how they say yes, and no
    seconds_left: tuple[int, int] | None = None  # and out of how many
    small: bool = False  # it has only the middle of the table, and play goes on round it


@dataclass(frozen=True)
class IdleScreen:
    """What the screen shows while nobody is playing."""

    invitation: str
    how_to_play: tuple[str, ...]
    beat: int  # counts up, for a screen that must not stand still
    were_playing: str = ""
    recapping: bool = False  # it is the turn of the view's recap


class JoinCode(Enum):
    """How much room the code that phones scan is given, on a table that is in use."""

    NONE = auto()
    SMALL = auto()
    LARGE = auto()


@dataclass(frozen=True)
class View:
    """One picture of the table."""

    headline: str
    detail: str
    seats: tuple[Seat, ...]
    speaker: int | None = None  # the seat that the headline is about
    addressing: int | None = None  # the seat that a flat screen should face
    just_out: int | None = None
    notice: str = ""
    notice_is_for_keys: bool = False
    coins: int = 3  # the most in a hand
    how_to_play: tuple[str, ...] = ()  # the captions of its picture, until the night's first reveal
    numbers: tuple[Number, ...] = ()
    sum: Sum | None = None
    story: str = ""
    lines: tuple[str, ...] = ()
    stake: str = ""
    billing: str = ""  # of a competition's game, in place of the stake
    panel: Panel | None = None
    troubles: tuple[str, ...] = ()
    game_over: bool = False
    moment: Moment | None = None  # which the screen shows in place of the ring of seats
    recap: Recap | None = None  # between games
    idle: IdleScreen | None = None
    address: str = ""  # of the table's page; on its own screen, the one that lets a phone join
    why_no_code: str = ""  # while there is no address, if the table looks after its own Wi-Fi
    join_code: JoinCode = JoinCode.NONE
    hotspot: Hotspot | None = None  # which a phone must join before it can reach the page
    league: League = ()
    counting: frozenset[int] = frozenset()  # the seats whose hands the camera should read
    teaching: bool = False  # this reveal is the night's first, and a camera is counting

    @property
    def lamps(self) -> frozenset[int]:
        return frozenset(seat.number for seat in self.seats if seat.lit)
