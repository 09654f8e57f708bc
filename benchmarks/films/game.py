"""Plays one filmed game, from the first fists to the loser."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from random import Random

import numpy as np
from numpy.random import Generator

from benchmarks.films.acts import GLANCE_S, Act, until
from benchmarks.films.film import Film
from benchmarks.films.parts import Part
from benchmarks.films.room import NAMES, Request, Reveal, Room
from spoof_table.rules.good_play import choose_call
from spoof_table.values.inputs import keys_for
from spoof_vision.arrays import Picture
from spoof_vision.reading import Sighting

SEATS = 6
_SWITCHED_ON_S = 3  # before the first fists, so the camera has seen the pads bare
_STUCK_S = 90.0  # into a round


@dataclass(frozen=True)
class Shot:
    """One pad at one moment, and why the moment was kept."""

    at: float
    picture: Picture
    why: Sighting | str


@dataclass
class Played:
    """One round. Its game's seed and its own number are enough to play it again."""

    game: int
    number: int
    frames_a_second: int
    reveal: Reveal
    stuck: bool = False
    shots: dict[int, list[Shot]] = field(default_factory=lambda: defaultdict(list))

    @property
    def seed(self) -> str:
        return f"{self.game}.{self.number}"

    @property
    def parts(self) -> list[Part]:
        return list(self.reveal.parts.values())


class Game:
    def __init__(self, seed: int, film: Film, frames_a_second: int, seats: int = SEATS) -> None:
        self._seed, self._film, self._rate = seed, film, frames_a_second
        self._room = Room(seats, Random(seed))

    @property
    def loser(self) -> str | None:
        game = self._room.referee.evening.game
        return NAMES[game.ending.loser - 1] if game and game.ending else None

    def rounds(self) -> Iterator[Played]:
        """Until there is a loser, or the table is stuck."""
        waiting = Played(self._seed, 0, self._rate, self._room.reveal)
        for _ in range(_SWITCHED_ON_S * self._rate):
            self._frame(waiting)
        for number in count(1):
            if not (round_ := self._room.referee.evening.round):
                return
            played = self._round(number, sorted(round_.players))
            yield played
            if played.stuck:
                return

    def _round(self, number: int, seats: list[int]) -> Played:
        room, dice = self._room, np.random.default_rng([self._seed, number])
        room.reveal = Reveal(self._film.cast(dice, seats))
        played, began = Played(self._seed, number, self._rate, room.reveal), room.now
        self._film.roll(dice, room)
        callers, agreers = dice.spawn(2)
        room.acts.start(self._calls(callers), after_s=1.6)
        room.acts.start(self._agreeing(agreers))
        while not room.acts.over and not played.stuck:
            self._frame(played)
            played.stuck = room.now - began > _STUCK_S
        return played

    def _frame(self, played: Played) -> None:
        room, was_closed = self._room, played.reveal.closed
        room.clock.advance(1 / self._rate)
        room.view = room.loop.view()
        sightings = self._film.watch(room.now, room.view.counting)
        for sighting in sightings:
            room.loop.post(sighting)
        room.loop.turn(room.now)
        moments: list[tuple[int, Sighting | str]] = [(seen.seat, seen) for seen in sightings]
        if played.reveal.closed and not was_closed:
            moments += [(part.seat, "TOTAL") for part in played.parts]
        for seat, why in moments:
            played.shots[seat].append(Shot(room.now, self._film.view_of(seat).copy(), why))

    def _calls(self, dice: Generator) -> Act:
        room, reveal, chance = self._room, self._room.reveal, Random(int(dice.integers(1 << 32)))
        while not reveal.closed and (round_ := room.referee.evening.round) and round_.caller:
            if len(round_.called) == len(round_.players) - 1:
                # A call is spoken before it is keyed, and people open on hearing it.
                reveal.last_call_heard = True
                room.note(0, "the last call is heard")
                yield dice.uniform(0, 2.8 if dice.random() < 0.15 else 0.7)
            call = choose_call(round_, reveal.parts[round_.caller].held, chance)
            yield from room.press(round_.caller, keys_for(call))
            room.cleared()
            yield dice.uniform(0.15, 0.5)

    def _agreeing(self, dice: Generator) -> Act:
        """Somebody agrees to a request if it is true. Any other is left to lapse."""
        room = self._room
        while not (room.reveal.closed and room.acts.over and not room.request):
            yield GLANCE_S
            if (request := room.request) and request.true:
                yield from self._agree(request, dice)

    def _agree(self, request: Request, dice: Generator) -> Act:
        room = self._room
        yield dice.uniform(1.0, 2.5)
        if room.request is request:
            others = [seat for seat in room.referee.seats if seat != request.part.seat]
            request.part.agreed = True
            yield from room.agree(others[dice.integers(len(others))])
            yield from until(lambda: room.request is not request, at_most_s=1)
