"""A player whose hand and coins are cut-outs, which move over the pad."""

import numpy as np
from numpy.random import Generator

from benchmarks.films import props
from benchmarks.films.acts import Act, until
from benchmarks.films.parts import Between, Mishap, Part, Way
from benchmarks.films.player import Player
from benchmarks.films.props import REACH_MM, Shape
from benchmarks.films.room import Room
from benchmarks.films.studio import Pad
from benchmarks.films.things import Thing, Where
from spoof_vision.draw.coins import COIN_PX
from spoof_vision.draw.hands import HAND_PX_PER_MM
from spoof_vision.pads.design import COIN_PLACE_MM, COIN_PLACES_MM, PAD_MM

HAND_MM = 14.0  # thick, as far as its shadow goes
_MIDDLE = PAD_MM / 2
_AWAY_MM = PAD_MM + 190.0
_FINGERTIPS_MM = 72.0  # from the middle of the palm to a coin that is being laid
_STROKE_S = 0.35  # to reach in or to draw back


class DrawnPlayer(Player):
    def __init__(
        self, room: Room, part: Part, dice: Generator, pad: Pad, person: int, purse: props.Purse
    ) -> None:
        super().__init__(room, part, dice)
        self._pad, self._person, self._turn = pad, person, dice.normal(0, 0.2)
        self._shape = Shape.FIST
        away = Where(_MIDDLE, _AWAY_MM, self._turn, 40)
        self._hand = Thing(props.hand(person, Shape.FIST), 1 / HAND_PX_PER_MM, away, HAND_MM, True)
        piece = props.button if Mishap.BUTTONS in part.mishaps else purse.coin
        self._coins = [
            Thing(face, across_mm / COIN_PX, Where(0, 0), dice.uniform(1.5, 3))
            for face, across_mm in (piece(dice) for _ in range(part.held))
        ]
        self._squares = [COIN_PLACES_MM[n] for n in dice.permutation(len(COIN_PLACES_MM))]

    def bring_fist(self) -> Act:
        self._pad.things.append(self._hand)
        x, y = self.dice.normal((_MIDDLE, _MIDDLE + 15), 14)
        yield self._move(x, y, self.dice.choice([0, self.dice.uniform(20, 80)]), 0.45)

    def make_way(self) -> Act:
        """Takes the fist back off the pad, for a neighbour to reach over it."""
        yield from self._withdraw()

    def show(self) -> Act:
        if self.part.way is not Way.SQUARES:
            yield from self._open(spread_mm=9)
            if self.part.way is Way.PALM and self.dice.random() < 0.3:
                self.room.acts.start(self._tire())
            return
        yield from self._lay()
        if Mishap.RESTING_HAND in self.part.mishaps:
            self._take(Shape.RESTING)
            tips = self.dice.uniform(138, 165)
            x = self.dice.normal(_MIDDLE, 20)
            yield self._move(x, tips + REACH_MM[Shape.RESTING], 0, 0.5)
            self.note("rests the hand over the near edge")
            self.room.cleared()
        else:
            yield from self._withdraw()

    def show_better(self) -> Act:
        if self.part.way is Way.PALM:
            yield from self._open(spread_mm=4)
            return
        if self._hand.carries:
            self._hand.carries = []
            yield from self._lay()
        else:
            self._take(Shape.LAYING)
            for coin, square in zip(self._coins, self._squares, strict=False):
                yield self._reach_for(coin.where, 0.4)
                x, y = self.dice.normal(square, 1.2)
                coin.glide(coin.where._replace(x=x, y=y), self.room.now, 0.2)
                yield self._reach_for(coin.where, 0.2)
        yield from self._withdraw()

    def uncover(self) -> Act:
        if self._shape is Shape.RESTING and self._hand.where.y < _AWAY_MM:
            yield from self._withdraw()

    def put_away(self) -> Act:
        self._hand.carries = []
        for coin in (coin for coin in self._coins if coin in self._pad.things):
            self._take(Shape.LAYING)
            yield self._reach_for(coin.where, self.dice.uniform(0.25, 0.45))
            self._pad.things.remove(coin)
        self._take(Shape.FIST)
        yield self._move(_MIDDLE, _AWAY_MM, 40, 0.45)
        self._pad.things.remove(self._hand)

    def _open(self, spread_mm: float) -> Act:
        dice = self.dice
        x, y = dice.normal((_MIDDLE, _MIDDLE + 12), spread_mm)
        yield self._move(x, y, dice.uniform(0, 45), 0.3)
        self._take(Shape.OPENING)
        yield dice.uniform(0.1, 0.3)
        self._take(Shape.PALM)
        at = dice.normal(0, 4, 2)
        for coin in self._coins:  # each may lie anywhere from on top of the last to beside it
            coin.where = Where(*at)
            at = np.clip(at + dice.normal(0, 11, 2), -22, 22)
        self._hand.carries = self._coins
        self.note(f"opens the hand on {self.part.held}")
        self.room.cleared()

    def _tire(self) -> Act:
        """Takes an empty palm away once the screen shows that it has been counted."""
        reveal = self.room.reveal
        yield from until(lambda: reveal.closed or self.room.card(self.part.seat).hand)
        yield self.dice.uniform(0.8, 2.0)
        if not reveal.closed:
            self.note("takes the counted palm away")
            yield self._move(_MIDDLE, _AWAY_MM, 40, 0.45)

    def _lay(self) -> Act:
        self._take(Shape.LAYING)
        stroke_s = self.dice.uniform(0.3, 0.6)
        for laid, (coin, square) in enumerate(zip(self._coins, self._squares, strict=False)):
            if laid:
                gap_s = max(self.next_gap_s(), 0.15)
                stroke_s = min(_STROKE_S, gap_s)
                yield from self._between_coins(gap_s - stroke_s)
            # A coin may overhang its square's corner marks a little.
            room_mm = (COIN_PLACE_MM - coin.mm_per_px * COIN_PX) / 2 + 1
            x, y = square + np.clip(self.dice.normal(0, 3.5, 2), -room_mm, room_mm)
            coin.where = Where(x, y, self.dice.uniform(0, 7))
            yield self._reach_for(coin.where, stroke_s)
            self._pad.things.append(coin)
            self.note(f"lays coin {laid + 1} at {x:.0f}, {y:.0f}")

    def _between_coins(self, seconds: float) -> Act:
        dice, ends = self.dice, self.room.now + seconds
        if seconds < _STROKE_S:
            yield seconds
            return
        x, y = dice.normal((_MIDDLE, _MIDDLE + 55), 18)
        if self.part.between is Between.WITHDRAWN:
            yield self._move(x, _AWAY_MM, 40, _STROKE_S) / 2
            self.room.cleared()
            yield _STROKE_S / 2
        else:
            yield self._move(x, y, dice.uniform(20, 60), _STROKE_S)
        while self.part.between is Between.BUSY and ends - self.room.now > 0.3:
            yield self._move(dice.normal(x, 6), dice.normal(y, 6), self._hand.where.above_mm, 0.3)
        yield from self.dawdle(ends - self.room.now)

    def _withdraw(self) -> Act:
        here, seconds = self._hand.where, self.dice.uniform(0.35, 0.7)
        self._move(here.x, _AWAY_MM, 40, seconds)
        edge = PAD_MM + REACH_MM[self._shape]
        while self._hand.at(self.room.now).y < edge:
            yield 0.02
        self.note("has left the pad")
        self.room.cleared()

    def _reach_for(self, coin: Where, seconds: float) -> float:
        palm = coin._replace(turn=self._turn).moved(0, _FINGERTIPS_MM)
        return self._move(palm.x, palm.y, 8, seconds)

    def _move(self, x: float, y: float, above_mm: float, seconds: float) -> float:
        return self._hand.glide(Where(x, y, self._turn, above_mm), self.room.now, seconds)

    def _take(self, shape: Shape) -> None:
        self._shape, self._hand.sprite = shape, props.hand(self._person, shape)
