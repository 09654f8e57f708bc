"""The real referee, with what people in the room can hear, see and press."""

from collections import defaultdict
from dataclasses import dataclass
from random import Random

from benchmarks.films.acts import Act, Acts
from benchmarks.films.parts import Part
from spoof_table.app.loop import Loop
from spoof_table.drivers.mock import KEY_S, FakeClock
from spoof_table.referee.referee import Referee
from spoof_table.referee.script_controls import ScriptControls
from spoof_table.rules import events, moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import House
from spoof_table.values.inputs import Button, Key, Press
from spoof_table.values.records import Asked, Disputed, Doubt, Happening, Record
from spoof_table.values.view import Seat
from spoof_table.words import prompts
from spoof_table.words.screen import ADVICE_IN_BRIEF

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal")
_DOUBT_OF = {advice: doubt for doubt, advice in ADVICE_IN_BRIEF.items()}


@dataclass(frozen=True)
class Request:
    """A count that the table has put to the other players."""

    part: Part
    true: bool
    question: str


class Reveal:
    """What has happened so far in one round. Each player has the seat of their own number."""

    def __init__(self, parts: list[Part]) -> None:
        self.parts = {part.seat: part for part in parts}
        self.last_call_heard = False
        self.closed = False  # by a total, or by being played again
        self.cleared_at = 0.0  # when a hand or a mishap last left a pad, or the last call was keyed
        self.wait_s: float | None = None  # from then to the first total
        self.requests: dict[int, Request] = {}  # the latest about each seat
        self.notes: dict[int, list[tuple[float, str]]] = defaultdict(list)  # 0 is the whole table

    def hear(self, happening: Happening, evening: Evening, now: float) -> None:
        match happening:
            case Asked(player):
                self.parts[player].asked = True
            case Disputed(player, coins) if self.last_call_heard and player in self.parts:
                part, (question, _) = self.parts[player], prompts.disputed(happening, evening)
                self.requests[player] = Request(part, coins == part.held, question)
            case events.Total(verdict=verdict):
                if not self.closed:
                    self.closed, self.wait_s = True, now - self.cleared_at
                for player, hand in verdict.hands.items():
                    self.parts[player].counts.append(hand.coins)
                counts = {player: hand.coins for player, hand in verdict.hands.items()}
                self.notes[0].append((now, f"TOTAL {verdict.total} from {counts}"))
                return
            case events.RoundOpens():
                self.closed = True
                return
            case events.Out() | events.GameOver():
                return
        self.notes[0].append((now, f"table: {happening}"))


class Room:
    """A table whose game has been dealt. Time passes only by `clock.advance`."""

    def __init__(self, seats: int, dice: Random) -> None:
        self.acts, self.reveal = Acts(), Reveal([])
        self.referee = Referee(seats, House(), dice)
        self.loop = Loop(self.referee, [self._hear])
        self.clock = FakeClock(self._tick, lambda: True)
        self._controls = ScriptControls(self.referee)
        for seat in self.referee.seats:
            self.referee.submit(moves.Sit(seat, seat, moves.Person(NAMES[seat - 1])))
        self.referee.start_game(1)
        self.loop.turn(self.clock())
        self.view = self.loop.view()  # as the screen showed it at the last frame

    @property
    def now(self) -> float:
        return self.acts.now

    @property
    def request(self) -> Request | None:
        """The one that is on the screen."""
        shown = (self.view.headline, self.view.panel and self.view.panel.title)
        return next((r for r in self.reveal.requests.values() if r.question in shown), None)

    def disputed(self, seat: int) -> Request | None:
        """The request that this seat's hand is waiting on, before the total."""
        return self.reveal.requests.get(seat) if seat in self._controls.disputed else None

    def card(self, seat: int) -> Seat:
        return self.view.seats[seat - 1]

    def advice(self, seat: int) -> Doubt | None:
        """What the seat's card says is wrong, which may change while it is being asked."""
        return _DOUBT_OF.get(self.card(seat).prompt)

    def note(self, seat: int, words: str) -> None:
        self.reveal.notes[seat].append((self.now, words))

    def cleared(self) -> None:
        """Something that the total had to wait for is over."""
        self.reveal.cleared_at = self.now

    def press(self, seat: int, keys: list[Key]) -> Act:
        for pressed, key in enumerate(keys):
            if pressed:
                yield KEY_S
            self.loop.post(Press(seat, key))

    def agree(self, seat: int) -> Act:
        self.note(0, f"seat {seat} agrees")
        return self.press(seat, [Button.MENU])

    def _tick(self, now: float) -> None:
        self.acts.run_until(now)
        self.loop.turn(now)

    def _hear(self, record: Record) -> None:
        for happening in record.happenings:
            self.reveal.hear(happening, record.evening, self.now)
