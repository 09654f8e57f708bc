"""The rest of the table. They call and show in good time, press OK, and never agree."""

from random import Random

from benchmarks.adversary.law import Law
from benchmarks.adversary.table import Counting, Table
from spoof_table.rules.round import Player, Round
from spoof_table.values.inputs import Button, keys_for
from spoof_table.values.phones import Place, Role, Tap
from spoof_table.values.view import Phase
from spoof_table.words import prompts
from spoof_table.words import screen as words

_HELD_UP_S = 10.0  # of trying to make a call that is due
# A hand that is the same as the call before it is refused aloud, by the rule book, for this long.
_KEYED_AGAIN_S = 3.0

_WARNINGS = (prompts.OR_ELSE_CLEARED, prompts.OR_ELSE_VOID)


class Other:
    """One of them. Nothing that they do depends on their hand, bar giving it."""

    def __init__(
        self, table: Table, law: Law, player: Player, seed: int, *, on_phone: bool
    ) -> None:
        self.player = player
        self.twin_round: int | None = None  # in which they hold another hand than their twin
        self.secret_round: int | None = None  # in which they let no camera count it
        self._table, self._law, self._on_phone = table, law, on_phone
        self._seed, self._dice = seed, Random(f"{seed} {player}")
        self._seat, self._phone = table.referee.evening.seat_of[player], str(player)
        self._says_no, self._locks = self._dice.random() < 0.2, self._dice.random() < 0.7
        self._trying_since: float | None = None
        self._called_at = 0.0

    def look_up(self) -> None:
        table, luck = self._table, self._dice.random()
        round_, panel = table.referee.evening.round, table.view.panel
        lit = self._seat in table.view.lamps
        warned = panel and any(warning in line for line in panel.lines for warning in _WARNINGS)
        if warned or (self._says_no and luck < 0.2 and panel and self._seat in panel.jury):
            self._say_no()
        elif lit and round_ and luck > 0.3 and self._play(round_):
            pass
        elif luck < (0.3 if lit else 0.03 if round_ else 0.06):
            self._press_ok()
        elif luck > 0.98 and not (round_ or self._on_phone):
            table.press(self._seat, *keys_for(self._dice.randrange(7)))  # a call, too soon
        if self._locks:
            table.lock(self._phone)

    def _play(self, round_: Round) -> bool:
        table = self._table
        if self.player in table.referee.hands_due:
            self._give_the_hand(round_)
        elif self._seal(round_) or table.view.headline == words.PICK_HANDS:
            self._trying_since = None
        elif round_.caller == self.player and table.referee.phase is Phase.CALLING:
            self._call(round_)
        else:
            return False
        return True

    def _seal(self, round_: Round) -> bool:
        coins = self._hand(round_)[0]
        if sealed := self._on_phone and bool(round_.caller) and self._tap(Place.HAND, str(coins)):
            self._law.fists.held[self.player] = coins
        return sealed

    def _call(self, round_: Round) -> None:
        table, aim = self._table, self._dice.gauss(round_.full_house / 2, 1)
        call = min(round_.open_calls, key=lambda call: abs(call - aim))
        self._law.fists.said[self.player] = call
        self._give(Place.CALL, call)
        self._called_at = table.now
        since = self._trying_since = self._trying_since or table.now
        if table.referee.evening.round != round_:
            self._trying_since = None
        self._law.require(table.now - since < _HELD_UP_S, "somebody's call was held up")

    def _hand(self, round_: Round) -> tuple[int, int | None]:
        """What they hold; and what the camera will see, if they show it in a heap."""
        most, number = round_.house.coins, self._law.rounds
        dice, twin = Random(f"{self._seed} {self.player} {number}"), number == self.twin_round
        if self._table.counting is Counting.NONE:
            return (dice.randint(0, most) + twin * dice.randint(1, most)) % (most + 1), None
        if most > 1 and (number == self.secret_round or dice.random() < 0.2):
            seen = dice.randint(1, most - 1)
            return seen + twin, seen
        return dice.randint(0, most), None

    def _give_the_hand(self, round_: Round) -> None:
        table, fists, (coins, heap) = self._table, self._law.fists, self._hand(round_)
        if table.may_show(self._seat):
            fists.held[self.player] = coins
            fists.heaps |= {self.player: heap} if heap else {}
            table.show(self._seat, heap or coins, heaped=heap is not None)
        elif table.now - self._called_at <= _KEYED_AGAIN_S and not self._on_phone:
            return
        elif self.player in fists.held or table.counting is Counting.NONE:
            fists.held[self.player] = coins
            self._give(Place.HAND, coins)

    def _give(self, place: Place, number: int) -> None:
        if self._on_phone:
            self._tap(place, str(number))
        else:
            self._table.press(self._seat, *keys_for(number))

    def _press_ok(self) -> None:
        if self._on_phone:
            self._tap(Place.GO, Role.OK)
        else:
            self._table.press(self._seat, Button.OK)

    def _say_no(self) -> None:
        if self._on_phone:
            self._tap(Place.AGREE, Role.NO)
        else:
            self._table.press(self._seat, Button.BACK)

    def _tap(self, place: Place, what: str | Role) -> bool:
        parts = (part for part in self._table.unlock(self._phone).parts if part.place is place)
        for button in (button for part in parts for button in part.buttons):
            if what in (button.label, button.role):
                self._table.ask(self._phone, Tap(button.ticket), button.label)
                return True
        return False
