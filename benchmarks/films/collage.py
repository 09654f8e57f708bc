"""A film of cut-outs, in which one watcher sees the whole table through a whole game."""

import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from numpy.random import Generator

from benchmarks.films import mishaps, props
from benchmarks.films.drawn_player import DrawnPlayer
from benchmarks.films.parts import Mishap, Part, Way
from benchmarks.films.room import Reveal, Room
from benchmarks.films.studio import Studio
from spoof_vision.arrays import Picture
from spoof_vision.reading import MOST_THAT_COUNT, Sighting
from spoof_vision.watching.watcher import Watcher

_HEAPS = 0.08  # of the hands that have coins
_REFLECTIONS = 0.1  # of the pads, for a whole game
# The chance of each, for a hand and for a round. Those of one table never come together.
_HABITS = {Mishap.RESTING_HAND: 0.15, Mishap.BUTTONS: 0.07}
_AT_A_PAD = {
    Mishap.PINT: 0.03,
    Mishap.FOREARM: 0.03,
    Mishap.NEIGHBOUR: 0.03,
    Mishap.SHADOW: 0.04,
    Mishap.SLID: 0.04,
}
_AT_THE_TABLE = {
    Mishap.DARK: 0.06,
    Mishap.FLICKER: 0.06,
    Mishap.NEW_LIGHT: 0.12,
    Mishap.KNOCK: 0.04,
}


@dataclass
class Costs:
    """Seconds of processor time, for each frame."""

    filming: list[float] = field(default_factory=list)
    reveal: list[float] = field(default_factory=list)  # of watching, from the last call
    late: list[float] = field(default_factory=list)  # for a slow coin, after the total
    between: list[float] = field(default_factory=list)


class Collage:
    def __init__(self, dice: Generator, seats: int, watcher: Watcher, purse: props.Purse) -> None:
        self.costs, self.studio = Costs(), Studio(dice, seats)
        self.frame = self.studio.frame(0)
        self._watcher, self._purse = watcher, purse
        self._people = dice.permutation(props.PEOPLE).tolist()
        self._reveal = Reveal([])
        self._furnish(dice)

    def cast(self, dice: Generator, seats: Collection[int]) -> list[Part]:
        everybodys = _one_of(_AT_THE_TABLE, dice)
        parts = [Part.of_anybody(dice, s, int(dice.integers(MOST_THAT_COUNT + 1))) for s in seats]
        for part in parts:
            if part.held and dice.random() < _HEAPS:
                part.way = Way.HEAP
            part.mishaps = everybodys | _one_of(_AT_A_PAD, dice)
            if part.way is Way.SQUARES:
                part.mishaps |= _one_of(_HABITS, dice)
            if self.studio.pads[part.seat].reflection:
                part.mishaps.add(Mishap.REFLECTION)
        return parts

    def roll(self, dice: Generator, room: Room) -> None:
        # Each act has dice of its own, so that none changes with what the table says to another.
        self._reveal, parts = room.reveal, room.reveal.parts
        for seat, part in parts.items():
            pad, (own, pubs) = self.studio.pads[seat], dice.spawn(2)
            player = DrawnPlayer(room, part, own, pad, self._people[seat], self._purse)
            room.acts.start(player.play())
            for mishap in part.mishaps & _AT_A_PAD.keys():
                room.acts.start(mishaps.at_a_pad(mishap, player, pad, pubs))
        for mishap in parts[min(parts)].mishaps & _AT_THE_TABLE.keys():
            room.acts.start(mishaps.at_the_table(mishap, room, self.studio, *dice.spawn(1)))

    def watch(self, now: float, keen: Collection[int]) -> list[Sighting]:
        began = time.process_time()
        self.frame = self.studio.frame(now)
        filmed = time.process_time()
        sightings = self._watcher.watch(self.frame, now, keen)
        keenly = self.costs.late if self._reveal.closed else self.costs.reveal
        (keenly if keen else self.costs.between).append(time.process_time() - filmed)
        self.costs.filming.append(filmed - began)
        return sightings

    def view_of(self, seat: int) -> Picture:
        return self.studio.view_of(self.frame, seat)

    def _furnish(self, dice: Generator) -> None:
        for pad in self.studio.pads.values():
            if dice.random() < _REFLECTIONS:
                pad.reflection = mishaps.reflection(dice)


def _one_of(chances: Mapping[Mishap, float], dice: Generator) -> set[Mishap]:
    """Or none."""
    throw = dice.random()
    for mishap, chance in chances.items():
        if (throw := throw - chance) < 0:
            return {mishap}
    return set()
