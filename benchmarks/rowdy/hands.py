"""How people show their hands, and answer when the table asks."""

import math
from random import Random

from benchmarks.rowdy.bench import GLANCE_S, Activity, Bench
from benchmarks.rowdy.camera import BARE, FIST, SLEEVE, Camera
from benchmarks.rowdy.keying import Keying, card
from benchmarks.rowdy.truth import EARLY_S, STILL_S, Person, Round, Untellable
from spoof_table.values.inputs import Button
from spoof_table.values.view import View
from spoof_table.words import screen as words
from spoof_vision.reading import Sighting

UNSURE_HEAPS, UNSURE_OTHERS = 0.08, 0.02  # of hands with two coins or more, and of the rest


class Hand:
    """One person's fist, through one round. `rowdiness` scales the chance of each habit."""

    def __init__(
        self,
        table: tuple[Bench, Camera, Keying],
        person: Person,
        round_: Round,
        dice: Random,
        rowdiness: float,
    ) -> None:
        self._bench, self._camera, self._keying = table
        self._person, self._round, self._dice, self._rowdiness = person, round_, dice, rowdiness
        self._coins = round_.hands[person]
        self._spares = self._on_the_pad = self._last_seen = 0
        self._opened = self._readable = False
        self._opened_at = 0.0

    def during_the_calls(self, coins_each: int) -> Activity:
        dice = self._dice
        yield dice.uniform(0.5, 2)
        if self._opened or self._round.over:
            return
        self._take_over_the_pad()
        yield dice.uniform(0.2, 1.5)
        if self._opened or self._round.over:
            return
        self._camera.put(self._person.seat, FIST if dice.random() < 0.5 else BARE)
        if self._coins < coins_each and self._has(0.04):
            yield dice.uniform(0, 6)
            if self._opened or self._round.over:
                return
            self._spares = coins_each - self._coins
            self._put(self._spares, whole=False)
            self._round.spares_seen_at[self._person] = math.inf
            heeds = dice.random() < 0.6
            while heeds and not self._opened and not self._round.over:
                if card(self._bench.look(GLANCE_S), self._person).prompt == words.CLEAR_PAD:
                    self._spares = 0
                    del self._round.spares_seen_at[self._person]
                    self._camera.put(self._person.seat, BARE)
                    return
                yield 1

    def reveal(self, coins_each: int) -> Activity:
        """From hearing the last call, which is before it is keyed."""
        dice, habit = self._dice, self._dice.random() / max(self._rowdiness, 1e-9)
        yield (
            dice.uniform(0, 0.6)
            if habit < 0.1
            else dice.uniform(3, 9)
            if habit < 0.14
            else dice.uniform(1.2, 2.6)
        )
        if not self._round.over:
            yield from self._open()
        if not self._round.over:
            yield from self._fiddle(coins_each)
        while not self._round.over:
            yield 1
            view = self._bench.look(GLANCE_S)
            if not self._round.over and view.counting and not card(view, self._person).hand:
                yield from self._answer(view)
        yield dice.uniform(0.2, 1.5) if not self._has(0.03) else dice.uniform(3, 12)
        if self._person.pad_used_for is self._round:
            self._camera.put(self._person.seat, BARE)

    def _open(self) -> Activity:
        dice, self._opened, self._opened_at = self._dice, True, self._bench.now
        self._take_over_the_pad()
        if self._has(0.02):
            self._camera.put(self._person.seat, SLEEVE)
            yield dice.uniform(0.5, 3)
        if self._coins > 1 and self._has(0.12):
            slowly = dice.random() < 0.1
            if slowly:
                self._round.excuse(self._person, Untellable.SLOW_COIN)
            for laid in range(1, self._coins):
                self._put(self._spares + laid, whole=False)
                yield dice.uniform(2, 4) if slowly else dice.uniform(0.3, 1.7)
        unsure = dice.random() < (UNSURE_HEAPS if self._coins > 1 else UNSURE_OTHERS)
        if not self._on_the_pad and dice.random() < 0.4:  # in the palm, and perhaps then tipped out
            self._put(self._coins, unsure=unsure, in_hand=True)
            if not self._coins or not self._has(0.2):
                return
            yield dice.uniform(0.5, 3)
            self._camera.put(self._person.seat, BARE)
            self._readable = False
            yield 0.3
        self._put(self._spares + self._coins, unsure=unsure)

    def _fiddle(self, coins_each: int) -> Activity:
        """What people do with a hand that they have shown."""
        dice, person, round_ = self._dice, self._person, self._round
        if self._has(0.2):
            yield dice.uniform(0.4, 2)
            yield from self._pick_up(leaving=int(dice.random() < 0.15))
        elif self._has(0.03):
            yield dice.uniform(0.4, 2)
            self._camera.put(person.seat, SLEEVE)
            yield dice.uniform(0.5, 2)
            self._put(self._on_the_pad, whole=False)
        elif self._coins < coins_each and self._has(0.03):  # spares, or a cheat's extra coin
            yield (after_s := dice.uniform(0.5, 5))
            # The camera may be 1.5 s late with a hand that was opened before the last call.
            lag_s = 0.1 if 0 < self._round.last_call_at < self._opened_at else 1.6
            if after_s < STILL_S + lag_s or person not in round_.seen_surely:
                round_.excuse(person, Untellable.LATE_SPARES)
            self._put(self._on_the_pad + 1, whole=False, unsure=dice.random() < 0.2)
        elif self._has(0.04):
            yield dice.uniform(0.5, 2)
            yield from self._key(self._coins)
        elif self._has(0.015):  # a slip, or a cheat
            yield dice.uniform(0.5, 2)
            yield from self._key_wrongly(coins_each)

    def _pick_up(self, leaving: int) -> Activity:
        seen = self._person in self._round.seen_surely
        if not seen and (leaving or not self._readable or not self._round.last_call_at):
            self._round.excuse(self._person, Untellable.UNSEEN_PICK_UP)
        while self._on_the_pad > max(1, leaving):
            self._put(self._on_the_pad - 1, whole=False, unsure=self._dice.random() < 0.15)
            yield self._dice.uniform(0.2, 0.8)
        if not leaving:
            self._on_the_pad = self._spares = 0
            self._camera.put(self._person.seat, self._dice.choice((BARE, BARE, FIST)))

    def _answer(self, view: View) -> Activity:
        seat, person = card(view, self._person), self._person
        if view.headline.startswith(f"{seat.name} keyed {self._coins},"):
            yield from self._keying.agree(view.headline, person)
        elif view.headline.startswith(f"{seat.name} keyed"):
            yield self._dice.uniform(0, 4)  # in case anybody will agree
            yield from self._keying.using(person, self._withdraw(view.headline))
        elif seat.asked and self._dice.random() < 0.6 and "changed" not in view.detail:
            if self._on_the_pad != self._coins or not seat.unsure:
                self._camera.put(person.seat, BARE)
                yield 0.8
            self._spares = 0
            self._put(self._coins, unsure=self._dice.random() < 0.1)
            yield 0.5
        elif seat.asked and self._has(0.03):
            yield from self._key_wrongly(len(view.numbers) // len(self._round.players))
        elif seat.asked:
            yield from self._key(self._coins)

    def _withdraw(self, headline: str) -> Activity:
        yield from self._keying.clear(self._person)
        if self._bench.look().headline == headline:
            yield from self._keying.press(self._person, Button.BACK)

    def _key_wrongly(self, coins_each: int) -> Activity:
        self._round.excuse(self._person, Untellable.MISKEYED_HAND)
        wrong = self._dice.choice([n for n in range(coins_each + 1) if n != self._coins])
        if wrong == self._last_seen > self._coins:  # so the camera itself bears it out
            self._round.seen_surely.discard(self._person)
        yield from self._key(wrong)

    def _key(self, coins: int) -> Activity:
        def wanted(view: View) -> bool:
            return bool(view.counting) and not self._round.over

        yield from self._keying.using(self._person, self._keying.give(self._person, coins, wanted))

    def _put(
        self, coins: int, *, whole: bool = True, unsure: bool = False, in_hand: bool = False
    ) -> None:
        def reported(sighting: Sighting) -> None:
            self._last_seen = sighting.reading.coins
            if self._round.spares_seen_at.get(self._person) == math.inf:
                self._round.spares_seen_at[self._person] = self._bench.now
            if whole and not self._round.over:
                self._readable = True
                since = self._camera.showing_since(self._person.seat) or 0
                afresh = since >= max(self._opened_at, self._round.last_call_at - EARLY_S + 0.01)
                afresh &= since > self._round.told_to_clear_at.get(self._person, -math.inf)
                sure = sighting.steady and sighting.reading.sure
                if sure and coins == self._coins and afresh and self._has_the_pad():
                    self._round.seen_surely.add(self._person)

        self._on_the_pad = coins
        if not self._round.over:
            self._camera.put(
                self._person.seat,
                self._camera.coins(coins, unsure=unsure, in_hand=in_hand),
                reported,
            )

    def _has_the_pad(self) -> bool:
        return True

    def _take_over_the_pad(self) -> None:
        """They need the last round's coins to play with."""
        if self._person.pad_used_for is not self._round:
            self._person.pad_used_for = self._round
            self._camera.put(self._person.seat, BARE)

    def _has(self, habit: float) -> bool:
        return self._dice.random() < habit * self._rowdiness
