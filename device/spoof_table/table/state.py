"""Keeps the book: the evening as it stands, and a record of all that changes it."""

from collections.abc import Sequence
from random import Random

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.fixture import Fixture
from spoof_table.rules.house import RuleError
from spoof_table.rules.play import play
from spoof_table.rules.round import Player
from spoof_table.text.spelling import folded
from spoof_table.values.health import Fault
from spoof_table.values.records import Happening, Record, Remark
from spoof_table.words import commentary
from spoof_table.words import screen as words

NOTICE_S = 5.0


class TableState:
    def __init__(self, seats: int, dice: Random, dares: Sequence[str]) -> None:
        self.seats = range(1, seats + 1)
        self.dice = dice
        self.dares = dares
        self.regulars: Sequence[str] = ()
        self.can_reseat = False
        self.fixture: Fixture | None = None  # of the next game
        self.evening = Evening()
        self.now = 0.0
        self.records: list[Record] = []
        self.dead_keypads: dict[int, Fault] = {}
        self._notice = ("", 0.0)

    @property
    def notice(self) -> str:
        text, until = self._notice
        return text if self.now < until else ""

    @property
    def empty_seats(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.evening.seated]

    def play(self, move: moves.Move) -> None:
        self.evening, events = play(self.evening, move)
        self._notice = ("", 0.0)
        self._record(move, events)

    def remark(self, remark: Remark) -> None:
        self._record(None, [remark])

    def seat_house_player(self, seat: int) -> None:
        in_use = {self.name(player) for player in self.evening.present}
        name = next((name for name in words.HOUSE_NAMES if name not in in_use), "")
        self.play(moves.Sit(self.evening.newcomer, seat, moves.Person(name, house_player=True)))

    def put_name(self, seat: int, name: str) -> None:
        """On whoever is in that seat, or sits down in it now."""
        self.check_name(seat, name)
        evening = self.evening
        sitter, earlier = evening.seated.get(seat), evening.named(name)
        # Back from the bar, somebody takes up their own score, unless they have begun another.
        playing = evening.game.players if evening.game else ()
        begun = sitter is not None and (sitter in playing or evening.match.losses[sitter])
        if sitter and (begun or earlier in (None, sitter)):
            self.play(moves.Name(sitter, name))
            return
        if sitter:
            self.play(moves.Leave(sitter))
        self.play(moves.Sit(earlier or evening.newcomer, seat, moves.Person(name)))

    def check_name(self, seat: int, name: str) -> None:
        sitter = self.evening.seated.get(seat)
        if seat not in self.seats or (sitter and self.is_house(sitter)):
            raise RuleError(words.not_your_seat(seat))
        others = (self.name(player) for player in self.evening.present if player != sitter)
        if folded(name) in map(folded, others):
            raise RuleError(words.name_in_use(name))

    def name(self, player: Player) -> str:
        return words.name(self.evening, player)

    def is_house(self, player: Player) -> bool:
        return self.evening.people[player].house_player

    def voters(self, *but: int) -> frozenset[int]:
        """The seats with a person and a working keypad."""
        seated = self.evening.seated
        people = frozenset(seat for seat in seated if not self.is_house(seated[seat]))
        return people.difference(but, self.dead_keypads)

    def stand_in(self, seat: int) -> int:
        """The seat whose keypad speaks for this one: its own or, if dead, the next clockwise."""
        if seat not in self.dead_keypads:
            return seat
        return min(self.voters(), key=lambda other: (other - seat) % len(self.seats), default=seat)

    def _record(self, move: moves.Move | None, happenings: Sequence[Happening]) -> None:
        self.records.append(Record(move, tuple(happenings), self.evening))
        for happening in happenings:
            if notice := commentary.notice(happening, self.evening):
                self._notice = (notice, self.now + NOTICE_S)
