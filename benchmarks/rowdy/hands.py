"""How people show their hands, and answer when the table asks."""

import math
from random import Random

from benchmarks.rowdy.audit import WrongResultError
from benchmarks.rowdy.bench import GLANCE_S, Activity, Bench
from benchmarks.rowdy.camera import BARE, FIST, SLEEVE, Camera
from benchmarks.rowdy.keying import Keying, card, question
from benchmarks.rowdy.truth import EARLY_S, JOIN_S, REST_S, Person, Round, Untellable
from spoof_table.values.inputs import Button
from spoof_table.values.view import View
from spoof_table.words import screen as words
from spoof_vision.reading import MOVING, Reading, Sighting

UNSURE_HEAPS, UNSURE_PALMS = 0.3, 0.02
REACH_S = 0.5  # for which a hand is over the pad, to lay a coin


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
        self._spares = self._on_the_pad = 0
        self._opened, self._lying, self._most_seen, self._seen_at = False, BARE, -1, math.inf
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
            self._heap(self._spares, whole=False)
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
            seat = card(view, self._person)
            if not self._round.over and view.counting and (seat.asked or not seat.hand):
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
        if not self._coins and not self._spares:
            self._heap(0, unsure=dice.random() < UNSURE_PALMS)
            return
        if self._spares or not self._has(0.2):
            yield from self._lay()
            return
        self._heap(self._coins, unsure=dice.random() < UNSURE_HEAPS, in_hand=dice.random() < 0.6)
        if dice.random() < 0.4:  # and remembers the squares, unasked
            yield dice.uniform(0.5, 3)
            self._place(BARE)
            yield dice.uniform(0, 1)
            yield from self._lay()

    def _lay(self) -> Activity:
        """One coin to a square, at any pace. A slow player carries on even after the total."""
        dice, person, round_ = self._dice, self._person, self._round
        pace_s = dice.uniform(0, JOIN_S - REACH_S) if self._has(0.3) else dice.uniform(0, 0.5)
        between = dice.choice(("hovers", "rests beside", "leaves"))
        round_.laying.add(person)
        self._place(MOVING)
        yield REACH_S
        for laid in range(1, self._coins):
            if between != "hovers":
                self._squares(self._spares + laid, whole=False, beside=between != "leaves")
            was_excused = Untellable.SLOW_COIN in round_.excuses_of(person)
            if rests := between == "leaves" and pace_s > REST_S:
                round_.excuse(person, Untellable.SLOW_COIN)
            yield pace_s
            self._place(MOVING)
            yield 0  # for the table to hear of it
            if rests and not (was_excused or round_.over or round_.unwatched):
                round_.excuses[person].discard(Untellable.SLOW_COIN)
            yield REACH_S
        self._squares(self._spares + self._coins)
        if round_.over:
            yield 0.6
        round_.laying.discard(person)

    def _fiddle(self, coins_each: int) -> Activity:
        """What people do with a hand that they have shown."""
        dice, person, round_ = self._dice, self._person, self._round
        if self._has(0.2):
            yield dice.uniform(0.4, 3)
            while dice.random() < 0.9 and card(self._bench.look(), person).prompt == words.COUNTING:
                yield 0.8
            yield from self._pick_up(leaving=int(dice.random() < 0.15))
        elif self._has(0.05):  # with a pint, a forearm or the back of a hand
            yield dice.uniform(0.1, 2)
            lying = self._lying
            self._place(dice.choice((SLEEVE, FIST)))
            yield dice.uniform(0.5, 8)
            self._put(self._on_the_pad, lying, whole=False)
        elif self._coins < coins_each and self._has(0.03):  # spares, or a cheat's extra coin
            yield (after_s := dice.uniform(0.5, 7))
            # The camera may be 1.5 s late with a hand that was opened before the last call.
            lag_s = 0.3 if 0 < round_.last_call_at < self._opened_at else 1.6
            if self._bench.now - self._seen_at < JOIN_S + lag_s or after_s < JOIN_S + lag_s:
                round_.excuse(person, Untellable.LATE_SPARES)
            self._squares(self._on_the_pad + 1, whole=False)
        elif self._has(0.04):
            yield dice.uniform(0.5, 2)
            yield from self._key(self._coins)
        elif self._has(0.015):  # a slip, or a cheat
            yield dice.uniform(0.5, 2)
            yield from self._key_wrongly(coins_each)

    def _pick_up(self, leaving: int) -> Activity:
        if leaving and self._person not in self._round.seen_surely:
            self._round.excuse(self._person, Untellable.UNSEEN_PICK_UP)
        while self._on_the_pad > max(1, leaving):
            if self._lying.squared:
                self._squares(self._on_the_pad - 1, whole=False, beside=self._dice.random() < 0.3)
            else:
                self._heap(self._on_the_pad - 1, whole=False, unsure=self._dice.random() < 0.15)
            yield self._dice.uniform(0.2, 0.8)
        if not leaving:
            self._on_the_pad = self._spares = 0
            self._place(self._dice.choice((BARE, BARE, FIST)))

    def _answer(self, view: View) -> Activity:
        seat, person = card(view, self._person), self._person
        if self._is_put_to_the_table(view):
            if question(view).endswith(f" hold {self._coins}?"):
                yield from self._keying.agree(question(view), person)
            else:
                yield self._dice.uniform(0, 4)  # in case anybody will agree
                yield from self._keying.using(person, self._withdraw(question(view)))
        elif seat.asked and self._dice.random() < 0.6 and "key" not in seat.prompt:
            self._place(BARE)
            yield 0.8
            self._spares = 0
            if self._coins:
                yield from self._lay()
            else:
                self._heap(0)
            yield 0.5
        elif seat.asked and self._has(0.03):
            yield from self._key_wrongly(len(view.numbers) // len(self._round.players))
        elif seat.asked:
            yield from self._key(self._coins)

    def _is_put_to_the_table(self, view: View) -> bool:
        return question(view).startswith(f"Did {card(view, self._person).name} hold ")

    def _withdraw(self, asking: str) -> Activity:
        yield from self._keying.clear(self._person)
        if question(self._bench.look()) == asking:
            yield from self._keying.press(self._person, Button.BACK)

    def _key_wrongly(self, coins_each: int) -> Activity:
        self._round.excuse(self._person, Untellable.MISKEYED_HAND)
        wrong = self._dice.choice([n for n in range(coins_each + 1) if n != self._coins])
        if self._coins < wrong <= self._most_seen + 1:  # so the camera itself may bear it out
            self._round.seen_surely.discard(self._person)
        yield from self._key(wrong)

    def _key(self, coins: int) -> Activity:
        def wanted(view: View) -> bool:
            return bool(view.counting) and not self._round.over

        yield from self._keying.using(self._person, self._keying.give(self._person, coins, wanted))

    def _squares(self, coins: int, *, whole: bool = True, beside: bool = False) -> None:
        self._put(coins, self._camera.on_the_squares(coins, hand_beside=beside), whole=whole)

    def _heap(
        self, coins: int, *, whole: bool = True, unsure: bool = False, in_hand: bool = False
    ) -> None:
        self._put(coins, self._camera.heap(coins, unsure=unsure, in_hand=in_hand), whole=whole)

    def _put(self, coins: int, reading: Reading, *, whole: bool) -> None:
        """`whole` is set if this is meant to be all of the hand."""
        person, round_ = self._person, self._round

        def reported(sighting: Sighting) -> None:
            seen, now = sighting.reading, self._bench.now
            if round_.spares_seen_at.get(person) == math.inf:
                round_.spares_seen_at[person] = now
            if not seen.sure or seen.coins > self._coins:
                self._most_seen = max(self._most_seen, seen.coins)
            if not (whole and sighting.steady and seen.complete() and coins == self._coins):
                return
            if not coins and self._most_seen > 0:
                return  # an empty palm never replaces a doubtful hand
            since = self._camera.showing_since(person.seat) or 0
            afresh = since >= max(self._opened_at, round_.last_call_at - EARLY_S + 0.01)
            afresh &= since > round_.told_to_clear_at.get(person, -math.inf)
            if afresh and not round_.over and self._has_the_pad():
                round_.seen_surely.add(person)
                self._seen_at = min(self._seen_at, now)
            elif afresh and 0 < now - round_.total_at < JOIN_S and not round_.unwatched:
                self._bench.start(self._see_that_it_is_noticed(), after_s=0.5)

        self._on_the_pad, self._lying = coins, reading
        if (not round_.over or person in round_.laying) and person.pad_used_for is round_:
            self._camera.put(person.seat, reading, reported)

    def _place(self, reading: Reading) -> None:
        """Something that is not a hand."""
        if self._person.pad_used_for is self._round:
            self._camera.put(self._person.seat, reading)

    def _see_that_it_is_noticed(self) -> Activity:
        """A coin just after the total must be put to the table."""
        hand = card(self._bench.look(), self._person).hand
        short = hand and not hand.keyed and hand.coins < self._coins
        if short and self._person not in self._round.late_coins and not self._round.unwatched:
            raise WrongResultError(f"a late coin went unnoticed, at {self._bench.now:.1f} s")
        yield 0

    def _has_the_pad(self) -> bool:
        return True

    def _take_over_the_pad(self) -> None:
        """They need the last round's coins to play with."""
        if self._person.pad_used_for is not self._round:
            self._person.pad_used_for = self._round
            self._camera.put(self._person.seat, BARE)

    def _has(self, habit: float) -> bool:
        return self._dice.random() < habit * self._rowdiness
