"""Keys that nobody means, and other things that befall a table."""

from collections.abc import Iterator
from random import Random

from benchmarks.rowdy.audit import Audit, Figures
from benchmarks.rowdy.bench import Activity, Bench
from benchmarks.rowdy.camera import Camera
from benchmarks.rowdy.keying import Keying, has_a_number, question
from benchmarks.rowdy.truth import Person, Untellable
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, Key, KeypadReport, Press

EVERY_S = 12.0  # on average, at a table of full rowdiness


class Strays:
    """Mashing, leaning, brushing, a key that jams, a camera that stalls, and a power cut."""

    def __init__(
        self, table: tuple[Bench, Camera, Keying], audit: Audit, dice: Random, figures: Figures
    ) -> None:
        self._bench, self._camera, self._keying = table
        self._audit, self._dice, self._figures = audit, dice, figures
        self._going_on: Activity | None = None

    def start(self, rowdiness: float) -> None:
        if rowdiness:
            self._going_on = self._now_and_then(rowdiness)
            self._bench.start(self._going_on)

    def stop(self) -> None:
        if self._going_on:
            self._going_on.close()
        self._going_on = None

    def _now_and_then(self, rowdiness: float) -> Activity:
        dice = self._dice
        while True:
            yield dice.expovariate(rowdiness / EVERY_S)
            person, luck = self._keying.somebody(), dice.random()
            if luck < 0.005:
                self._lose_sight()
                self._bench.start(self._camera.stall(dice.uniform(2, 40)))
            elif luck < 0.008:
                self._bench.cut_the_power()
                self._camera.start_again()
                self._lose_sight()
            elif luck > 0.97:
                self._bench.start(self._camera.lights_out(dice.uniform(0.5, 8)))
            elif person and not person.busy:
                burst = (
                    self._jam(person) if luck < 0.013 else self._burst(person, self._keys(person))
                )
                self._bench.start(self._keying.using(person, burst))

    def _lose_sight(self) -> None:
        if round_ := self._audit.round or self._audit.last_round:
            round_.seen_surely.clear()
            round_.unwatched = True

    def _keys(self, person: Person) -> Iterator[Key]:
        dice, luck = self._dice, self._dice.random()
        brushed: Key = (
            dice.randrange(10) if person.twelve_keys else dice.choice((Button.UP, Button.DOWN))
        )
        if luck < 0.4:
            yield from [Button.OK] * dice.randint(1, 6)
        elif luck < 0.6:
            yield from [Button.BACK] * dice.randint(1, 5)
        elif luck < 0.8:
            yield brushed
        elif luck < 0.9:
            yield Button.MENU
        else:
            keys: list[Key] = [
                *dice.choices([Button.OK, Button.OK, Button.BACK, Button.MENU], k=4),
                brushed,
            ]
            yield from dice.sample(keys, len(keys))

    def _burst(self, person: Person, keys: Iterator[Key]) -> Activity:
        for key in keys:
            if not self._going_on or not person.here:
                return
            if key in (Button.OK, Button.MENU):
                self._own_up(person, held=key is Button.MENU)
            self._figures.counts["stray presses"] += 1
            self._bench.post(Press(person.seat, key))
            yield self._dice.uniform(0.2, 1.0)

    def _own_up(self, person: Person, *, held: bool) -> None:
        """To an OK that cannot be told from one that is meant."""
        view, round_ = self._bench.look(), self._audit.round
        if round_ and has_a_number(view, person):
            round_.excuse(
                person, Untellable.MISKEYED_HAND if view.counting else Untellable.MISKEYED_CALL
            )
        elif has_a_number(view, person):
            self._audit.called_by_accident.add(person)
        elif held and question(view):
            self._audit.chance_ok()

    def _jam(self, person: Person) -> Activity:
        yield from self._burst(
            person, iter([self._dice.choice((Button.UP, Button.BACK, Button.MENU))])
        )
        yield 4
        self._bench.post(KeypadReport(person.seat, Fault(FaultKind.KEYS_STUCK, "OK")))
        self._keying.jammed.add(person.seat)
        yield self._dice.uniform(1, 8)
        self._keying.jammed.discard(person.seat)
        self._bench.post(KeypadReport(person.seat, None))
