"""A film of path-traced stills, which dissolve from one to the next as a hand moves.

Each hand was traced under its own light and lens, so each has a watcher to itself.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import cv2
from numpy.random import Generator

from benchmarks.films.acts import Act
from benchmarks.films.parts import Between, Part
from benchmarks.films.player import Player
from benchmarks.films.room import Room
from benchmarks.films.studio import Sensor
from spoof_vision.arrays import Picture
from spoof_vision.reading import Sighting
from spoof_vision.watching.watcher import Watcher
from training.collage.stills import FilmedLaying, Still

_STROKE_S = 0.3  # to reach in or to draw back
_SEEN_BARE_S = (0.9, 0.6, 0.3)  # before a round, as a watcher that had stayed on would have


class TracedPlayer(Player):
    def __init__(self, room: Room, part: Part, dice: Generator, laying: FilmedLaying) -> None:
        super().__init__(room, part, dice)
        self._laying = laying
        self._before = self._still = laying.bare
        self._moves = (-1.0, 0.0)  # from and until when

    def picture(self, now: float) -> Picture:
        began, ends = self._moves
        share = min((now - began) / (ends - began), 1)
        return cv2.addWeighted(self._before.picture, 1 - share, self._still.picture, share, 0)

    def bring_fist(self) -> Act:
        yield self._move_to(self._laying.fist)

    def show(self) -> Act:
        laying = self._laying
        for laid, reaching in enumerate(laying.reaching):
            gap_s = self.next_gap_s() if laid else 0
            if self.part.between is Between.WITHDRAWN and gap_s > 3 * _STROKE_S:
                yield self._move_to(laying.laid[laid - 1])
                self.room.cleared()
                yield from self.dawdle(gap_s - 3 * _STROKE_S)
            else:
                yield from self.dawdle(gap_s - 2 * _STROKE_S)
            yield 2 * self._move_to(reaching)
            self.note(f"lays coin {laid + 1}")
        yield from self._finish()

    def show_better(self) -> Act:
        """The coins cannot be moved, so the hand only comes and goes."""
        yield 2 * self._move_to([self._laying.fist, *self._laying.reaching][-1])
        yield from self._finish()

    def uncover(self) -> Act:
        yield from ()  # a traced hand never stays on the pad beside its coins

    def put_away(self) -> Act:
        for still in (*self._laying.reaching[::-1], self._laying.bare):
            yield self._move_to(still)

    def _finish(self) -> Act:
        yield self._move_to(self._laying.laid[-1])
        self.note("has shown the hand")
        self.room.cleared()

    def _move_to(self, still: Still) -> float:
        self._before, self._still = self._still, still
        self._moves = (self.room.now, self.room.now + _STROKE_S)
        return _STROKE_S


class Traced:
    def __init__(self, layings: Sequence[FilmedLaying], new_watcher: Callable[[], Watcher]) -> None:
        self._stock, self._new_watcher = layings, new_watcher
        self._layings: dict[int, FilmedLaying] = {}
        self._cameras: dict[int, tuple[TracedPlayer, Sensor, Watcher]] = {}
        self._frames: dict[int, Picture] = {}

    def cast(self, dice: Generator, seats: Collection[int]) -> list[Part]:
        stock = self._stock
        self._layings = {seat: stock[int(dice.integers(len(stock)))] for seat in seats}
        parts = [Part.of_anybody(dice, s, len(self._layings[s].reaching)) for s in seats]
        for part in (part for part in parts if part.between is Between.BUSY):
            part.between = Between.HOVERING  # a still cannot fidget
        return parts

    def roll(self, dice: Generator, room: Room) -> None:
        self._cameras = {}
        for seat, part in room.reveal.parts.items():
            laying, (own, sensors) = self._layings[seat], dice.spawn(2)
            player = TracedPlayer(room, part, own, laying)
            sensor = Sensor(sensors, laying.bare.picture.shape)
            watcher = self._new_watcher()
            for ago_s in _SEEN_BARE_S:
                watcher.watch(_filmed(sensor, laying.bare.picture), room.now - ago_s, [])
            self._cameras[seat] = player, sensor, watcher
            room.acts.start(player.play())

    def watch(self, now: float, keen: Collection[int]) -> list[Sighting]:
        sightings = []
        for seat, (player, sensor, watcher) in self._cameras.items():
            frame = _filmed(sensor, player.picture(now))
            self._frames[seat], printed = frame, self._layings[seat].seat
            for seen in watcher.watch(frame, now, [printed] if seat in keen else []):
                sightings.append(replace(seen, seat=seat))
        return sightings

    def view_of(self, seat: int) -> Picture:
        return self._frames[seat]


def _filmed(sensor: Sensor, picture: Picture) -> Picture:
    return sensor.read(cv2.GaussianBlur(picture, (3, 3), 0.6))
