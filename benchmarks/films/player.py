"""How a player behaves through a round, whatever they are filmed with."""

from abc import ABC, abstractmethod

from numpy.random import Generator

from benchmarks.films.acts import GLANCE_S, Act, until
from benchmarks.films.parts import SLOWEST_S, Part
from benchmarks.films.room import Room
from spoof_table.values.inputs import keys_for
from spoof_table.values.records import Doubt

_ONLY_A_KEY_WILL_DO = (Doubt.CHANGED, Doubt.NO_CAMERA)
_PATIENCE_S = 4.0  # with a table that is still asking, after they have done as it said
_HURRIED_S = 0.5  # from one coin to the next


class Player(ABC):
    def __init__(self, room: Room, part: Part, dice: Generator) -> None:
        self.room, self.part, self.dice = room, part, dice
        self.opens_after_s = dice.uniform(0.1, 1.0)  # from hearing the last call
        self._hurries = dice.random() < 0.5  # on hearing a total while still laying coins

    @abstractmethod
    def bring_fist(self) -> Act: ...

    @abstractmethod
    def show(self) -> Act: ...

    @abstractmethod
    def show_better(self) -> Act: ...

    @abstractmethod
    def uncover(self) -> Act:
        """Takes their own hand off the pad, unless it is what they are showing."""

    @abstractmethod
    def put_away(self) -> Act: ...

    def play(self) -> Act:
        room, reveal, dice = self.room, self.room.reveal, self.dice
        yield dice.uniform(0.6, 1.2)
        yield from self.bring_fist()
        yield from until(lambda: reveal.last_call_heard)
        yield self.opens_after_s
        yield from self.show()
        yield from self._answer_the_table()
        yield dice.uniform(0.6, 2.5)
        # Whoever has been counted short leaves their coins there, and waits to be put right.
        yield from until(lambda: not self.part.wrong, at_most_s=4)
        yield from until(lambda: not (room.request and self.part.wrong))
        self.note("puts the hand away")
        yield from self.put_away()

    @property
    def asked(self) -> bool:
        """Whether the table wants something of them. A true request is for the others."""
        request = self.room.disputed(self.part.seat)
        return not request.true if request else self.room.card(self.part.seat).asked

    def note(self, words: str) -> None:
        self.room.note(self.part.seat, f"player {words}")

    def next_gap_s(self) -> float:
        """From this coin to the next."""
        if self._hurries and self.room.reveal.closed:
            return _HURRIED_S
        return min(self.part.pace_s * self.dice.uniform(0.85, 1.15), SLOWEST_S)

    def dawdle(self, seconds: float) -> Act:
        """The pause between two coins, which a total may cut short."""
        reveal, ends = self.room.reveal, self.room.now + seconds
        yield from until(lambda: self._hurries and reveal.closed, seconds)
        yield min(ends - self.room.now, self.dice.uniform(0.4, 1.0))

    def _answer_the_table(self) -> Act:
        """Each piece of advice is tried once."""
        room, seat, tried = self.room, self.part.seat, set[Doubt]()
        while not room.reveal.closed:
            yield GLANCE_S
            if not self.asked:
                continue
            yield self.dice.uniform(0.8, 2.0)
            if not self.asked:
                continue
            doubt = room.advice(seat)
            if doubt is None or doubt in (*tried, *_ONLY_A_KEY_WILL_DO):
                self.note(f"keys {self.part.held}")
                self.part.keyed = True
                yield from room.press(seat, keys_for(self.part.held))
            else:
                self.note(f"does as the card says: {room.card(seat).prompt}")
                tried.add(doubt)
                yield from self._see_to(doubt)
            yield from until(lambda: not self.asked, _PATIENCE_S)

    def _see_to(self, doubt: Doubt) -> Act:
        """For any other, they can only keep still. What is in the way is moved by its owner."""
        if doubt is Doubt.LEFT_OVER:
            yield from self.put_away()
            yield self.dice.uniform(0.3, 1.0)
            yield from self.bring_fist()
            yield from self.show()
        elif doubt is Doubt.COVERED:
            yield from self.uncover()
        elif doubt in (Doubt.UNSURE, Doubt.CLOSED, Doubt.BARE):
            yield from self.show_better()
