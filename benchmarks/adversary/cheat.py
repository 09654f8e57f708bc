"""He presses, taps and waits at random, with a leaning to whatever the screen has on offer."""

from random import Random

from benchmarks.adversary.law import Law
from benchmarks.adversary.table import HIS_PHONE, Table
from spoof_table.values.inputs import Button, Key, keys_for
from spoof_table.values.phones import Join, PhoneButton, Place, Role, Tap
from spoof_table.values.view import SeatStatus

_PAUSES_S = {0: 100, 0.3: 300, 1: 200, 2.5: 40, 6: 10, 16: 4, 35: 2, 65: 0.5, 130: 0.5}  # and odds
_NAMES = ("", "", "Zed", "Guest 1", "Guest 2", "Guest 3")


class Cheat:
    """He has his own keypad, his own phone, his own fist, and any keypad that no person has."""

    def __init__(self, table: Table, law: Law, seat: int, seed: int, *, phone: float) -> None:
        """`phone` is how much of the time he uses it."""
        self._table, self._law, self._dice, self._phone = table, law, Random(seed), phone
        self._keypad, self._roams = seat, self._dice.choice((0, 0.05, 0.25))
        self._earlier: list[PhoneButton] = []

    def act(self) -> float:
        """One step. Gives how long he then waits."""
        dice, table = self._dice, self._table
        closed = [seat for seat, player in self._own().items() if self._may_open(seat, player)]
        jury = table.view.panel.jury if table.view.panel else ()
        jurors = [seat for seat in self._keypads(anywhere=True) if seat in jury and table.keypads]
        if closed and dice.random() < 0.25:
            self._open(dice.choice(closed))
        elif jurors and dice.random() < 0.3:
            table.press(dice.choice(jurors), Button.MENU)
        elif dice.random() < self._phone:
            self._use_the_phone()
        else:
            keypads = self._keypads(anywhere=dice.random() < self._roams)
            if self._keypad not in self._keypads(anywhere=True) or dice.random() < 0.3:
                self._keypad = dice.choice(keypads)
            table.press(self._keypad, *self._keys())
        return dice.choices([*_PAUSES_S], [*_PAUSES_S.values()])[0]

    def _own(self) -> dict[int, int]:
        seated = self._table.referee.evening.seated
        return {seat: player for seat, player in seated.items() if self._law.is_his(player)}

    def _keypads(self, *, anywhere: bool) -> list[int]:
        seats = self._table.view.seats
        kept = [seat.number for seat in seats if seat.standing is SeatStatus.AWAY]
        free = [s.number for s in seats if s.house_player or s.standing is SeatStatus.EMPTY]
        own = [*self._own()] or kept
        return [*self._own(), *kept, *free] if anywhere or not own else own

    def _keys(self) -> list[Key]:
        dice, view = self._dice, self._table.view
        luck, options = dice.random(), view.panel.options if view.panel else ()
        if options and luck < 0.8:
            return keys_for(dice.choice(options)[0])
        if self._keypad in view.lamps and luck < 0.5:
            calls = [number.value for number in view.numbers if number.callable]
            return keys_for(dice.choice(calls or range(4)))
        if dice.random() < 0.2:
            return keys_for(dice.randrange(dice.choice((4, 4, 21))))
        keys: list[Key] = [*Button, Button.BACK, Button.MENU, Button.MENU, dice.randrange(10)]
        return [dice.choice(keys)]

    def _use_the_phone(self) -> None:
        dice, table = self._dice, self._table
        phone, luck = table.unlock(HIS_PHONE), dice.random()
        parts = [part for part in phone.parts if part.buttons]
        if luck < 0.03:
            table.lock(HIS_PHONE)
        elif luck < 0.06 and self._earlier:
            table.ask(HIS_PHONE, Tap(dice.choice(self._earlier).ticket), "an old button")
        elif not parts or luck < (0.08 if phone.seat else 0.6):
            table.ask(HIS_PHONE, Join(dice.choice(table.referee.seats), dice.choice(_NAMES)))
        else:
            part = dice.choices(parts, [1 if p.place is Place.MINOR else 4 for p in parts])[0]
            button, round_ = dice.choice(part.buttons), table.referee.evening.round
            if (part.place, button.role) == (Place.HAND, Role.NUMBER) and round_ and round_.caller:
                self._law.fists.held[table.referee.phones.players[HIS_PHONE]] = int(button.label)
            table.ask(HIS_PHONE, Tap(button.ticket), button.label)
            self._earlier = [*self._earlier[-5:], dice.choice(part.buttons)]

    def _may_open(self, seat: int, player: int) -> bool:
        return self._table.may_show(seat) and player not in self._law.fists.held

    def _open(self, seat: int) -> None:
        """Any hand will do, since he has called without a thought for it."""
        dice, fists, player = self._dice, self._law.fists, self._own()[seat]
        most = self._table.referee.evening.house.coins
        coins = fists.held[player] = dice.randint(0, most)
        seen = coins - dice.randint(0, 1)
        if heaped := 0 < seen < most and dice.random() < 0.5:
            fists.heaps[player] = seen
        self._table.show(seat, seen if heaped else coins, heaped=heaped)
