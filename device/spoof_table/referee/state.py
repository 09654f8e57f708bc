"""The evening as it stands, and a record of all that changes it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from random import Random

from spoof_table.referee.phones.holds import PhoneHolds
from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.fixture import Fixture
from spoof_table.rules.house import MAX_PLAYERS
from spoof_table.rules.play import play
from spoof_table.rules.round import Player
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.machine import Machine
from spoof_table.values.past import Past
from spoof_table.values.records import Happening, Objection, Record, Refused, Remark, StrayKey
from spoof_table.words import commentary, controls
from spoof_table.words import screen as words
from spoof_vision.set_up.view import PadCheck

NOTICE_S = 5.0
OBJECTION_S = 3.0  # it hides what the table is asking for, and is often for a stray key


class TableState:
    """The evening, the time and the keypads, with the notice on the screen."""

    def __init__(self, seats: int, dice: Random, dares: Sequence[str]) -> None:
        self.seats = range(1, seats + 1)
        self._grown = 0  # seats, which go again with the evening
        self.dice = dice
        self.dares = dares
        self.regulars: Sequence[str] = ()
        self.can_reseat = False
        self.seats_with_buttons: Collection[int] = ()  # only three, and no digits
        self.machine = Machine()
        self.pad_checks: tuple[PadCheck, ...] = ()  # from the last set-up view
        self.fixture: Fixture | None = None  # of the next game
        self.evening = Evening()
        self.now = 0.0
        self.records: list[Record] = []
        self.dead_keypads: dict[int, Fault] = {}
        self.phones = PhoneHolds()
        self.have_played: set[Player] = set()  # and so may have games to their name
        self.last_start: moves.Start | None = None
        self._played_last: frozenset[Player] = frozenset()  # the game before the one on the table
        self.past = Past()
        self.notice_is_for_keys = False
        self._notice = ("", 0.0)

    @property
    def notice(self) -> str:
        text, until = self._notice
        return text if self.now < until else ""

    @property
    def empty_seats(self) -> list[int]:
        """Those that are being kept for somebody come last."""
        empty = (seat for seat in self.seats if seat not in self.evening.seated)
        return sorted(empty, key=self.evening.kept_seats.__contains__)

    @property
    def dead_seats(self) -> dict[int, Fault]:
        """Those whose keypad is dead, with no phone in its place."""
        on_phones = self.phones.working(self.evening) if self.dead_keypads else ()
        return {seat: fault for seat, fault in self.dead_keypads.items() if seat not in on_phones}

    @property
    def people(self) -> dict[int, Player]:
        """By seat: all who are sitting down, bar the house's players."""
        return {seat: p for seat, p in self.evening.seated.items() if not self.is_house(p)}

    @property
    def dealt_in(self) -> frozenset[Player]:
        """To this game or the last. Anybody can sit down to a game that has had no call."""
        game, last = self.evening.game, self.evening.last_game
        players = self._played_last.union(last.game.players if last else ())
        return players.union(game.players if game and (game.begun or not players) else ())

    def play(self, move: moves.Move) -> None:
        before = self.evening
        self.evening, events = play(before, move)
        self._make_room()
        self.past = self.past.after(move, before)
        self.drop_the_notice()
        self._record(move, events)
        if isinstance(move, moves.NewTable):
            self._forget_the_games()
        elif isinstance(move, moves.Start):
            self.last_start = move
            self._played_last = frozenset(before.game.players if before.game else self._played_last)
        elif game := self.evening.game:
            self.have_played.update(game.players if game.ending else game.exits)

    def drop_the_notice(self) -> None:
        self._notice = ("", 0.0)

    def clear(self) -> None:
        self.evening, self.past = Evening(), Past()
        self._forget_the_games()

    def take_up(self, evening: Evening) -> None:
        """One that comes from the journal, whose earlier games are not known here."""
        self.have_played |= evening.people.keys() - self.evening.people.keys()
        self.evening, self.past = evening, Past(tonight=None)
        self._make_room()

    def remark(self, remark: Remark) -> None:
        self._record(None, [remark])

    def seat_house_player(self, seat: int) -> None:
        in_use = {self.name(player) for player in (*self.evening.present, *self.evening.away)}
        name = next((name for name in words.HOUSE_NAMES if name not in in_use), "")
        self.play(moves.Sit(self.evening.newcomer, seat, moves.Person(name, house_player=True)))

    def name(self, player: Player) -> str:
        return words.name(self.evening, player)

    def name_at(self, seat: int) -> str:
        return self.name(self.people[seat]) if seat in self.people else words.stranger_at(seat)

    def has_keys(self, seat: int) -> bool:
        return seat in self.phones.seats_with_keys and seat not in self.dead_keypads

    def controls(self, seats: Iterable[int] = ()) -> controls.Controls:
        """What those seats play with, or else all the people here."""
        on_phones = self.phones.working(self.evening)

        def kind(seat: int) -> controls.Controls:
            if seat in on_phones:
                return controls.PHONE
            keys = controls.BUTTONS if seat in self.seats_with_buttons else controls.KEYPAD
            return keys if self.has_keys(seat) else controls.LAPTOP

        spoken_to = map(self.stand_in, [*seats] or self.people or self.seats)
        return controls.any_of(frozenset(map(kind, spoken_to)))

    def free_seats(self) -> Iterator[int]:
        """For a newcomer. They run on beyond the table's own, since it grows."""
        taken = {*self.evening.seated, *self.evening.kept_seats}
        return (seat for seat in range(1, MAX_PLAYERS + 1) if seat not in taken)

    def revive(self, seat: int) -> None:
        """A keypad that was only said to be dead is not, if it is heard from."""
        if self.dead_keypads.get(seat) == Fault(FaultKind.SAID_DEAD):
            del self.dead_keypads[seat]

    def is_house(self, player: Player) -> bool:
        return self.evening.people[player].house_player

    @property
    def keypads(self) -> frozenset[int]:
        """The seats with a person, and a keypad or a phone that works."""
        return frozenset(self.people).difference(self.dead_seats)

    def stand_in(self, seat: int) -> int:
        """The seat whose keypad speaks for this one: its own or, if dead, the next clockwise."""
        if seat not in self.dead_seats:
            return seat
        return min(self.keypads, key=lambda other: (other - seat) % len(self.seats), default=seat)

    def _make_room(self) -> None:
        """The evening says how far the table has grown, so a restart keeps its seats."""
        fitted = len(self.seats) - self._grown
        least = len(self.seats) if self.evening.people else fitted
        self.seats = range(1, max((least, *self.evening.seat_of.values())) + 1)
        self._grown = len(self.seats) - fitted

    def _forget_the_games(self) -> None:
        self.fixture, self.have_played, self.last_start = None, set(), None
        self._played_last = frozenset()
        self.phones.clear()

    def _record(self, move: moves.Move | None, happenings: Sequence[Happening]) -> None:
        self.records.append(Record(move, tuple(happenings), self.evening))
        self.phones.follow(self.records[-1])
        for happening in happenings:
            if notice := commentary.notice(happening, self.evening):
                self.notice_is_for_keys = isinstance(happening, StrayKey | Refused)
                self._notice = (
                    notice,
                    self.now + (OBJECTION_S if isinstance(happening, Objection) else NOTICE_S),
                )
