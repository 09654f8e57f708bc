"""How people work a keypad when they mean to: by the screen, on twelve keys or three buttons."""

from collections.abc import Callable
from random import Random

from benchmarks.rowdy.audit import Audit, Figures
from benchmarks.rowdy.bench import GLANCE_S, Activity, Bench, Doing
from benchmarks.rowdy.truth import Person
from spoof_table.values.inputs import Button, Key, Press
from spoof_table.values.view import Seat, SeatStatus, View
from spoof_table.words import screen as words

KEY_S = 0.3
HOLD_S = 0.9  # from putting a finger on OK to the keypad's saying that it is held
_MOST_STEPS = 45
_MANY_OPTIONS = 20  # too many to go all the way round


def card(view: View, person: Person) -> Seat:
    return view.seats[person.seat - 1]


def question(view: View) -> str:
    """What the table is asked to agree to, if anything."""
    return view.panel.title if view.panel and view.panel.seconds_left else ""


def has_a_number(view: View, person: Person) -> bool:
    """That is waiting for its OK."""
    return card(view, person).entry is not None or card(view, person).prompt == words.KEYING


class Keying:
    """Deliberate presses. Each method gives up if the screen does not come round to it."""

    def __init__(self, bench: Bench, audit: Audit, dice: Random, figures: Figures) -> None:
        self.jammed: set[int] = set()
        self._bench, self._audit, self._dice, self._figures = bench, audit, dice, figures

    def press(self, person: Person, *keys: Key) -> Activity:
        for key in keys:
            self._figures.counts["presses"] += 1
            self._bench.post(Press(person.seat, key))
            yield KEY_S

    def using(self, person: Person, job: Doing[object]) -> Activity:
        """Nobody leans on a keypad while they are keying on it."""
        while person.busy or person.seat in self.jammed:
            yield 0.5
        person.busy = True
        try:
            yield from job
        finally:
            person.busy = False

    def clear(self, person: Person) -> Activity:
        """Backs out of whatever stray keys have opened or begun."""
        for _ in range(3):
            seat = card(view := self._bench.look(GLANCE_S), person)
            asked = view.counting or view.speaker == person.seat
            in_the_way = asked and view.panel and view.panel.hint.startswith(f"{seat.name}:")
            busy = in_the_way or seat.prompt in (words.IN_THE_MENU, words.FIXING)
            if not (busy or has_a_number(view, person)):
                return
            yield from self.press(person, Button.BACK)

    def give(self, person: Person, number: int, wanted: Callable[[View], bool]) -> Doing[list[Key]]:
        """A call or a hand, for as long as it is wanted. Returns the keys that gave it."""
        yield from self.clear(person)
        view, moves = self._bench.look(GLANCE_S), self._bench.moves
        if not wanted(view):
            return []
        keys: list[Key] = [*map(int, str(number))] if person.twelve_keys else _steps(view, number)
        yield from self.press(person, *keys)
        if self._bench.moves != moves:
            return []
        yield from self.press(person, Button.OK)
        return [*keys, Button.OK]

    def pick(self, person: Person, title: str, number: int) -> Doing[bool]:
        """From the panel, if it has that title."""
        for presses in range(_MOST_STEPS):
            panel = self._bench.look().panel
            if not panel or title not in panel.title or number not in dict(panel.options):
                return False
            if panel.chosen == number:
                yield from self.press(person, Button.OK)
                return True
            if person.twelve_keys and presses:
                return False
            far_above = (panel.chosen or 0) > number and len(panel.options) > _MANY_OPTIONS
            step = Button.DOWN if far_above else Button.UP
            keys: list[Key] = [*map(int, str(number))] if person.twelve_keys else [step]
            yield from self.press(person, *keys)
        return False

    def from_the_menu(self, person: Person, label: str) -> Doing[bool]:
        yield from self.clear(person)
        yield from self.press(person, Button.MENU)
        panel = self._bench.look().panel
        number = next((n for n, item in (panel.options if panel else ()) if item == label), 0)
        return (yield from self.pick(person, "Menu", number))

    def somebody(self, *but: Person) -> Person | None:
        """Who is at the table, by the screen, and has a keypad that works."""
        view, people = self._bench.look(GLANCE_S), self._audit.people.values()
        able = [p for p in people if p.here and not p.house_player and p not in but]
        able = [p for p in able if p.seat not in self.jammed]
        seated = [
            p for p in able if card(view, p).standing not in (SeatStatus.EMPTY, SeatStatus.AWAY)
        ]
        return self._dice.choice(seated) if seated else None

    def hold_ok(self, person: Person) -> Activity:
        yield HOLD_S
        yield from self.press(person, Button.MENU)

    def agree(self, asking: str, *but: Person) -> Activity:
        """Somebody else who has a say reads the question, and holds OK."""
        for _ in range(3):
            yield 0.6
            view = self._bench.look()
            if not view.panel or asking not in question(view):
                return
            no_say = (p for p in self._audit.people.values() if p.seat not in view.panel.jury)
            if other := self.somebody(*but, *no_say):
                yield from self.using(other, self._agree(other, asking))

    def _agree(self, person: Person, asking: str) -> Activity:
        yield from self.clear(person)
        if asking in question(self._bench.look()):
            yield from self.hold_ok(person)


def _steps(view: View, number: int) -> list[Key]:
    if view.counting:
        return [Button.UP] * number or [Button.DOWN]
    free, middle = [n.value for n in view.numbers if n.callable], view.numbers[-1].value // 2
    if number >= middle:
        return [Button.UP for call in free if middle <= call <= number]
    return [Button.DOWN for call in free if number <= call < middle]
