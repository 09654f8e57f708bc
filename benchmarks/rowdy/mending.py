"""Putting right a call or a count that everybody can see is wrong."""

from random import Random

from benchmarks.rowdy.audit import Audit
from benchmarks.rowdy.bench import Activity, Bench
from benchmarks.rowdy.keying import Keying, card
from benchmarks.rowdy.truth import Person
from spoof_table.values.inputs import Button


class Mending:
    """Fixes, one at a time, through the keypads."""

    def __init__(self, bench: Bench, audit: Audit, keying: Keying, dice: Random) -> None:
        self._bench, self._audit, self._keying, self._dice = bench, audit, keying, dice

    def the_last_round(self) -> Activity:
        said, true = self._audit.announced, self._audit.last_round
        assert said
        assert true
        if true.laying:
            yield 0.5
            return
        for person in true.players:
            if said.hands[person] != true.hands[person]:
                late = f"Did {card(self._bench.look(), person).name} hold {true.hands[person]}?"
                yield from self._keying.agree(late, person)
                if self._audit.announced is not said:
                    return
                yield from self.a_count(person, true.hands[person])
                return
        miskeyed = [person for person in true.players if said.calls[person] != true.calls[person]]
        if miskeyed:
            person = self._dice.choice(miskeyed)
            call, taken = true.calls[person], {*said.calls.values()}
            if all(true.calls[each] in taken for each in miskeyed) and self._dice.random() < 0.5:
                # Two that have been swapped, so one of them must first be moved out of the way.
                call = min({*range(len(taken) + 1)} - taken)
            yield from self.a_call(person, call, last_round=True)
        else:  # sent back by mistake: a wrong count undoes that, and is then fixed in its turn
            yield from self.a_count(true.players[0], int(not true.hands[true.players[0]]))

    def a_count(self, person: Person, coins: int) -> Activity:
        yield from self._fix([("Fix", person.seat), ("How many", coins)], f"held {coins}")

    def a_call(self, person: Person, call: int, *, last_round: bool) -> Activity:
        which = ("Which call", 1 + last_round)
        answers = [("Fix", 0), ("whose call", person.seat), which, ("What did", call)]
        yield from self._fix(answers, f"called {call},")

    def try_it_on(self, cheat: Person, coins: int) -> Activity:
        """A false fix, which nobody means to agree to."""
        yield from self._keying.using(
            cheat, self._put(cheat, [("Fix", cheat.seat), ("How many", coins)])
        )

    def _fix(self, answers: list[tuple[str, int]], question: str) -> Activity:
        if fixer := self._keying.somebody():
            yield from self._keying.using(fixer, self._put(fixer, answers))
            yield from self._keying.agree(question, fixer)
        yield 1

    def _put(self, fixer: Person, answers: list[tuple[str, int]]) -> Activity:
        keying = self._keying
        yield from keying.clear(fixer)
        yield from keying.press(fixer, Button.BACK)
        for title, number in answers:
            if not (yield from keying.pick(fixer, title, number)) and title != "Which call":
                yield from keying.clear(fixer)
                yield 2
                return
