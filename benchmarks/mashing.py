"""People pressing anything, under any rules: nothing may raise, and play must always go on."""

import argparse
from random import Random

from spoof_table.app.loop import Loop
from spoof_table.cli.commentary import as_events
from spoof_table.referee.dialogues.conversation import Agreement, Pick
from spoof_table.referee.parts import parts_of
from spoof_table.referee.referee import Referee
from spoof_table.rules.house import CHOICES, House
from spoof_table.rules.moves import Move
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import (
    Button,
    CameraReport,
    Input,
    Key,
    KeypadReport,
    Press,
    keys_for,
)
from spoof_table.values.records import Record
from spoof_table.values.view import View
from spoof_table.view.build import view_of
from spoof_table.words import commentary
from spoof_vision.reading import Hindrance, Reading, Sighting, State

INPUTS_A_TABLE = 1000
_MOST_STEPS_TO_FINISH = 3000


class Mashed:
    """A table at which anything may be pressed or seen."""

    def __init__(self, house: House, seats: int, seed: int) -> None:
        self.referee = Referee(seats, house, Random(seed))
        self.records: list[Record] = []
        self.inputs = 0
        self._dice, self._now = Random(seed), 0.0
        self._loop = Loop(self.referee, [self._listen])
        self._view: View = view_of(self.referee)

    @property
    def moves(self) -> list[Move]:
        return [record.move for record in self.records if record.move]

    def mash(self, inputs: int) -> None:
        while self.inputs < inputs:
            self._nonsense()

    def finish_the_game(self) -> bool:
        """By doing only what the screen asks. False if that leads nowhere."""
        for _ in range(_MOST_STEPS_TO_FINISH):
            if self.referee.evening.between_games:
                return True
            parts_of(self.referee).wake()
            self._sense()
        return False

    def _hear(self, *inputs: Input) -> None:
        for news in inputs:
            self.inputs += 1
            self._loop.post(news)
            self._wait(0.3)

    def _wait(self, seconds: float) -> None:
        self._now += seconds
        self._loop.turn(self._now)
        self._view = view_of(self.referee)
        assert self._view.headline

    def _listen(self, record: Record) -> None:
        self.records.append(record)
        assert all(event["event"] for event in as_events(record))
        assert all(all(commentary.say(h, record.evening)) for h in record.happenings)

    def _nonsense(self) -> None:
        dice, questions = self._dice, parts_of(self.referee).questions
        asking = questions.shown or questions.table_question
        seat, luck = dice.choice(self.referee.seats), dice.random()
        if luck < 0.3:
            keys: list[Key] = [*Button, Button.OK, Button.OK, dice.randrange(10)]
            self._hear(Press(seat, dice.choice(keys)))
        elif luck < 0.5 and asking and isinstance(pick := asking.question, Pick):
            self._hear(*(Press(pick.seat, key) for key in keys_for(dice.choice([*pick.options]))))
        elif luck < 0.6:
            self._hear(self._any_sighting(seat))
        elif luck < 0.63:
            fault = dice.choice([Fault(FaultKind.DRIVER_FAILED), None, None])
            self._hear(CameraReport(fault) if luck < 0.615 else KeypadReport(seat, fault))
        elif luck < 0.7:
            self._wait(dice.choice([1, 1, 3, 6, 11, 22, 22, 301]))
        else:
            self._sense()

    def _any_sighting(self, seat: int) -> Sighting:
        dice = self._dice
        sure, squared, steady, rested = (dice.random() < 0.8 for _ in range(4))
        hindrance = None if sure else dice.choice([None, *Hindrance])
        state, coins = dice.choice([*State]), dice.randrange(5)
        reading = Reading(state, coins, sure, squared=squared, hindrance=hindrance)
        return Sighting(seat, reading, steady, rested=rested)

    def _sense(self) -> None:
        view, referee = self._view, self.referee
        seats = [seat.number for seat in view.seats if seat.lit and not seat.house_player]
        agreeing = parts_of(referee).questions.agreeing
        if agreeing and isinstance(question := agreeing.question, Agreement):
            self._wait(1)
            for seat in sorted(question.jury.intersection(referee.seats))[:1]:
                self._hear(Press(seat, Button.MENU))
        if parts_of(referee).questions or not seats:
            self._wait(2)
            return
        free = [number.value for number in view.numbers if number.callable]
        middle = free[len(free) // 3 : len(free) * 2 // 3 + 1]
        number = self._dice.choice(middle or range(referee.evening.house.coins + 1))
        if seats[0] in parts_of(referee).turn.entries:
            self._hear(Press(seats[0], Button.BACK))
        self._hear(*(Press(seats[0], key) for key in keys_for(number)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=1_000_000)
    tables, heard, moves = parser.parse_args().inputs // INPUTS_A_TABLE, 0, 0
    for seed in range(tables):
        dice = Random(seed)
        house = House(**{name: dice.choice(values) for name, values in CHOICES.items()})
        table = Mashed(house, dice.randint(2, 12), seed)
        table.mash(INPUTS_A_TABLE)
        if not table.finish_the_game():
            raise SystemExit(f"table {seed} is stuck")
        heard, moves = heard + table.inputs, moves + len(table.moves)
    print(f"{heard:,} presses and readings at {tables:,} tables made {moves:,} moves; none stuck.")


if __name__ == "__main__":
    main()
