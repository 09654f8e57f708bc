"""One pad in the middle. Only the simulation knows whose coins are on it."""

import math
from collections.abc import Callable
from random import Random

from benchmarks.rowdy.bench import GLANCE_S, Activity, Bench
from benchmarks.rowdy.camera import BARE, Camera
from benchmarks.rowdy.hands import Hand
from benchmarks.rowdy.keying import card
from benchmarks.rowdy.truth import JOIN_S, Person, Untellable
from spoof_table.referee.parts import parts_of
from spoof_table.values.inputs import PadReport
from spoof_table.values.view import View
from spoof_vision.reading import MOVING, SHARED_PAD, Reading, Sighting, State

_WATCHING_S = 0.4  # between looks at the screen, for somebody who is waiting to be named


class SharedPad(Camera):
    """The camera sees all that anybody has on the pad as one heap."""

    def __init__(self, bench: Bench, dice: Random) -> None:
        self._lying: dict[int, Reading] = {}  # by the seat that put it there
        bench.post(PadReport(shared=True))
        super().__init__(bench, dice, [SHARED_PAD])

    def put(
        self, seat: int, reading: Reading, reported: Callable[[Sighting], None] | None = None
    ) -> None:
        if self._lying.get(seat, BARE) == reading == BARE:
            return
        self._bench.note(f"seat {seat} has on the pad: {reading.state} {reading.coins}")
        self._lying = {s: r for s, r in (self._lying | {seat: reading}).items() if r != BARE}
        alone = self._lying.keys() == {seat}
        super().put(SHARED_PAD, _together([*self._lying.values()]), reported if alone else None)

    def showing_since(self, seat: int) -> float | None:
        return super().showing_since(SHARED_PAD)

    def start_again(self) -> None:
        if not parts_of(self._bench.referee).pads.shared:  # after a power cut
            self._bench.post(PadReport(shared=True))
        super().start_again()


def _together(things: list[Reading]) -> Reading:
    if len(things) == 1 or MOVING in things:
        return things[0] if len(things) == 1 else MOVING
    if not (hands := [thing for thing in things if thing.shows_a_hand]):
        return things[0] if things else BARE
    coins, palm = sum(h.coins for h in hands), next((h.palm for h in hands if h.palm), None)
    sure = hands == things and all(hand.sure for hand in hands)
    return Reading(State.COINS if coins else State.PALM, coins, sure, palm=palm)


class HandInTurn(Hand):
    """Has every habit of a hand with its own pad, and some that only a shared one allows."""

    _on_show = False

    def during_the_calls(self, coins_each: int) -> Activity:
        dice, round_ = self._dice, self._round
        yield dice.uniform(0.5, 2)
        if self._opened or round_.over:
            return
        self._take_over_the_pad()
        if self._coins == coins_each or not self._has(0.02):
            return
        yield dice.uniform(0, 6)
        if self._opened or round_.over or round_.last_call_at:
            return

        def reported(_: Sighting) -> None:
            if round_.spares_seen_at[self._first] == math.inf:
                round_.spares_seen_at[self._first] = self._bench.now

        round_.spares_seen_at[self._first] = math.inf
        self._camera.put(self._person.seat, self._camera.heap(coins_each - self._coins), reported)
        heeds = ("not clear", "Clear the shared") if dice.random() < 0.6 else ("not clear",)
        while not self._opened and not round_.over:
            if any(words in self._bench.look(GLANCE_S).detail for words in heeds):
                self._camera.put(self._person.seat, BARE)
                return
            yield 1

    def reveal(self, coins_each: int) -> Activity:
        """From hearing the last call, which is before it is keyed."""
        dice, round_, seat = self._dice, self._round, self._person.seat
        if self._person is self._first and self._has(0.15):
            yield dice.uniform(0, 0.6)
            yield from self._show(coins_each)
        elif self._has(0.004):  # forgets that they do not all open at once
            yield dice.uniform(0, 3)
            yield from self._flash(dice.uniform(0.5, 2))
        elif self._has(0.02):  # keys it while waiting, and may well show it too
            yield dice.uniform(2, 4)
            yield from self._key(self._coins)
        eager = self._has(0.1)
        while not round_.over:
            yield _WATCHING_S
            view = self._bench.look(_WATCHING_S)
            if round_.over or not view.counting:
                continue
            if eager and not self._opened and view.headline == f"Clear the pad for {self._name}":
                yield from self._barge_in(coins_each)
            elif not self._opened and self._named(view) is self._person:
                yield dice.uniform(3, 9) if self._has(0.04) else dice.uniform(0.2, 1.2)
                if self._named(self._bench.look()) is self._person:
                    yield from self._show(coins_each)
            elif card(view, self._person).asked:
                yield from self._answer(view)
                yield 0.6
            elif self._on_show and self._named(view) is not self._person:
                yield from self._put_away()
        yield dice.uniform(0.2, 1.5) if not self._has(0.03) else dice.uniform(3, 12)
        if self._person.pad_used_for is round_:
            self._camera.put(seat, BARE)

    def _show(self, coins_each: int) -> Activity:
        if not self._round.over:
            yield from self._open()
        if not self._round.over:
            yield from self._fiddle(coins_each)

    def _barge_in(self, coins_each: int) -> Activity:
        """Without waiting for the pad to be cleared, or to be named."""
        wait_s, people = self._dice.uniform(0.1, 1.5), self._round.players
        yield wait_s
        for before in people[: people.index(self._person)]:
            if self._bench.now - self._round.laid_at.get(before, -math.inf) < JOIN_S + 0.3:
                self._round.excuse(before, Untellable.OUT_OF_TURN)
        self._trespass()
        yield from self._show(coins_each)

    def _put_away(self) -> Activity:
        dice = self._dice
        yield dice.uniform(3, 12) if self._has(0.03) else dice.uniform(0, 0.8)
        if self._round.over or self._named(self._bench.look()) is self._person:
            return
        self._on_show, self._on_the_pad = False, 0
        self._camera.put(self._person.seat, BARE)
        if self._has(0.02):  # "Look: two!"
            yield dice.uniform(0.2, 1.2)
            yield from self._flash(dice.uniform(0.5, 2))

    def _flash(self, seconds: float) -> Activity:
        if not self._round.over:
            self._trespass()
            self._take_over_the_pad()
            self._camera.put(self._person.seat, self._camera.heap(self._coins, in_hand=True))
            yield seconds
            self._camera.put(self._person.seat, BARE)

    def _trespass(self) -> None:
        """A hand that comes after the screen has named somebody else cannot be told from theirs."""
        view = self._bench.look()
        owner = self._named(view) if view.counting else self._first
        if owner and owner is not self._person:
            self._round.excuse(owner, Untellable.OUT_OF_TURN)

    def _answer(self, view: View) -> Activity:
        if self._named(view) is self._person or self._is_put_to_the_table(view):
            yield from super()._answer(view)
        elif not view.headline.endswith("?"):
            yield from self._key(self._coins)

    def _put(self, coins: int, reading: Reading, *, whole: bool) -> None:
        self._on_show = True
        if (whole or self._person in self._round.laying) and self._bench.referee.hands_due:
            self._trespass()
        if coins and not reading.palm:
            self._round.laid_at[self._person] = self._bench.now
        super()._put(coins, reading, whole=whole)

    def _has_the_pad(self) -> bool:
        view = self._bench.look()
        return self._named(view) is self._person and "not clear" not in view.detail

    def _named(self, view: View) -> Person | None:
        names = {f"{card(view, p).name}, show your hand": p for p in self._round.players}
        return names.get(view.headline)

    @property
    def _name(self) -> str:
        return card(self._bench.look(GLANCE_S), self._person).name

    @property
    def _first(self) -> Person:
        return next(person for person in self._round.players if not person.house_player)
