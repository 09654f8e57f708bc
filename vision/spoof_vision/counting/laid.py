"""Reads the coins that lie on a pad, and whether anything could be hiding another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture
from spoof_vision.counting.maps import NEIGHBOURS
from spoof_vision.counting.motion import same_around
from spoof_vision.counting.quality import has_squares
from spoof_vision.counting.squares import SWEEP_CELL_PX, Holds, SquaresReader, Sweep
from spoof_vision.pads.design import COIN_PLACE_MM, COIN_PLACES_MM, CROP_PX_PER_MM
from spoof_vision.reading import MOST_THAT_COUNT, Coin, Hindrance, Reading, State

# Rows, then columns. A hand may rest over the near edge, or clip a side, outside these cells.
_MUST_BE_CLEAR = np.s_[3:23, 4:28]
_ALL_BUT_THE_MARKERS = (np.s_[7:25, :], np.s_[:, 7:25])
_RING = np.array([(math.cos(turn), math.sin(turn)) for turn in np.arange(8) * math.pi / 4])
_SHADOWS_EDGE_CELLS = 4.0  # that a hard shadow can seem to cover as it crosses the pad's edge
_DAZZLING, _ALL_BUT_WHITE = 1.5, 240  # beside the baize, and out of 255
_VIEWS = 4
_SUREST = 5.0  # the most that one network adds to the logarithm of the odds
_MOST_LOOKED_AT = 8
_HAZE = 0.3  # a fainter chance of a disc, cover or glare is none


@dataclass(frozen=True)
class Margins:
    """Chosen with `training.squares.margins`, on scenes that were held out of training."""

    there: float = 2.5  # the least logarithm of the odds that a disc is there, or that it is not
    by_a_hand: float = 7.0  # and that it is, on a pad that is partly covered
    mark: float = 1.0  # below this, a disc on an empty pad is a blemish,
    likelier: float = 4.0  # and a coin that is laid on it is likelier by this much
    plain: float = 0.9  # a disc that is this surely alone needs no further view
    alone: float = 0.35  # the least chance that it is, over all its views
    stacked: float = 0.1  # below this the guess is two, since most coins in a square are alone
    cover_cells: float = 2.0  # the most that may be covered; a fingertip takes up six,
    glare_cells: float = 4.0  # and a 5p nine
    widest_reflection_cells: float = 60.0  # a wider glare is never forgiven


MARGINS = Margins()


@dataclass(frozen=True)
class Disc:
    """Something on the pad itself that might be a coin."""

    coin: Coin
    there: float  # the logarithm of the odds
    alone: float  # the chance that there is no other under it or on it

    @property
    def square(self) -> int | None:
        at_mm = np.divide(self.coin.at, CROP_PX_PER_MM)
        within = np.abs(at_mm - COIN_PLACES_MM).max(1) < COIN_PLACE_MM / 2
        return int(within.argmax()) if within.any() else None


@dataclass(frozen=True)
class Blemishes:
    """What was on a pad that had no coins: a lamp's reflection, say, or a stain."""

    crop: Picture
    glare: Floats
    marks: tuple[Disc, ...]

    def explain(self, disc: Disc, crop: Picture) -> bool:
        """A coin that is laid on a blemish changes it, and looks far more like a coin."""
        marks = [mark for mark in self.marks if _in_one_place(disc.coin, mark.coin)]
        if any(disc.there < mark.there + MARGINS.likelier for mark in marks):
            return True
        x, y = disc.coin.at
        if not marks and self.glare[int(y / SWEEP_CELL_PX), int(x / SWEEP_CELL_PX)] < _HAZE:
            return False
        return same_around(self.crop, crop, (x, y))


@dataclass(frozen=True)
class Laid:
    """All that the two small networks saw on a pad."""

    crop: Picture
    discs: tuple[Disc, ...]
    holding: bool  # a disc shows in a hand, where they cannot count it
    cover_cells: float
    glare: Floats
    margins: Margins = MARGINS

    @classmethod
    def of(cls, reader: SquaresReader, crop: Picture, sweep: Sweep) -> "Laid":
        held = [coin for coin in sweep.discs if _in_a_hand(coin, sweep.cover)]
        lying = [coin for coin in sweep.discs if coin not in held][:_MOST_LOOKED_AT]
        return cls(
            crop,
            tuple(_looked_at(reader, crop, coin, sweep.discs[coin]) for coin in lying),
            any(sweep.discs[coin] > 1 / 2 for coin in held),
            _cells(sweep.cover),
            _dazzling(crop, sweep.glare),
        )

    @property
    def blemishes(self) -> Blemishes | None:
        """If they are all that is on the pad."""
        coinless = all(disc.there < self.margins.mark for disc in self.discs)
        forgivable = _cells(self.glare) < self.margins.widest_reflection_cells
        bare = coinless and forgivable and not self.covered
        return Blemishes(self.crop, self.glare, self.discs) if bare else None

    def without(self, known: Blemishes) -> "Laid":
        discs = tuple(disc for disc in self.discs if not known.explain(disc, self.crop))
        glare = np.where(cv2.dilate(known.glare, NEIGHBOURS) > _HAZE, 0, self.glare)
        return replace(self, discs=discs, glare=glare)

    @property
    def covered(self) -> bool:
        return self.holding or self.cover_cells > self.margins.cover_cells

    @property
    def coins(self) -> list[Disc]:
        """A knuckle is much like a coin, so near a hand only the plainest count."""
        return [disc for disc in self.discs if disc.there > self.margins.by_a_hand * self.covered]

    @property
    def plain(self) -> bool:
        """Whether each disc is beyond doubt either one coin or nothing."""
        known = all(abs(disc.there) > self.margins.there for disc in self.discs)
        return known and all(disc.alone > self.margins.alone for disc in self.coins)

    def reading(self) -> Reading | None:
        """None for a hand, or for coins off the squares, which are for the larger networks."""
        margins, coins = self.margins, self.coins
        rings = tuple(disc.coin for disc in coins)
        in_squares = len({disc.square for disc in coins} - {None}) == len(coins)
        filled = {disc.square for disc in coins if disc.there > margins.there} - {None}
        if len(filled) == MOST_THAT_COUNT:
            return Reading(State.COINS, len(coins), rings=rings, squared=in_squares)
        if self.holding or (self.covered and not coins) or not (in_squares or self.blemishes):
            return None
        # A fingertip or its shadow beside a coin is much like a second one.
        guess = len(coins) + sum(d.alone < margins.stacked and not self.covered for d in coins)
        state, sure = State.COINS if coins else State.BARE, self.plain and not self._hindrance
        squared = sure and bool(coins) and has_squares(self.crop)
        return Reading(state, guess, sure, rings, squared=squared, hindrance=self._hindrance)

    @property
    def _hindrance(self) -> Hindrance | None:
        if self.covered:
            return Hindrance.COVERED
        return Hindrance.GLARE if _cells(self.glare) > self.margins.glare_cells else None


def lie_untouched(coins: Sequence[Coin], sweep: Sweep) -> bool:
    """Whether these coins are where they were, with nothing else anywhere on the pad."""
    seen = [disc for disc, height in sweep.discs.items() if height > _HAZE]
    covered = max(_cells(sweep.cover, part) for part in _ALL_BUT_THE_MARKERS) > _SHADOWS_EDGE_CELLS
    alone = sweep.pad > 1 / 2 and not covered and len(seen) == len(coins)
    return alone and all(any(_in_one_place(c, disc) for disc in seen) for c in coins)


def _in_one_place(one: Coin, other: Coin) -> bool:
    return math.dist(one.at, other.at) < SWEEP_CELL_PX


def _looked_at(reader: SquaresReader, crop: Picture, coin: Coin, height: float) -> Disc:
    views = [reader.holds(crop, coin)]
    if math.exp(max(views[0][: Holds.MORE])) < MARGINS.plain:
        views += [reader.holds(crop, coin, view) for view in range(1, _VIEWS)]
    nothing, one, more = np.mean(views, axis=0)
    any_ = np.logaddexp(one, more)
    # Either network may raise a doubt about what the other is sure of, but not overrule it.
    there = np.clip(16 * (height - 0.4), -_SUREST, _SUREST)
    there += np.clip(any_ - nothing, -_SUREST, _SUREST)
    return Disc(coin, float(there), math.exp(one - any_))


def _dazzling(crop: Picture, glare: Floats) -> Floats:
    """A faint glow hides nothing."""
    if glare.max() < _HAZE:
        return glare
    light = cv2.resize(crop, glare.shape, interpolation=cv2.INTER_AREA).mean(2)
    return np.asarray(glare * (light > min(_DAZZLING * np.median(light), _ALL_BUT_WHITE)))


def _in_a_hand(coin: Coin, cover: Floats) -> bool:
    around = (coin.at + _RING * (coin.radius + SWEEP_CELL_PX)) / SWEEP_CELL_PX
    columns, rows = np.clip(around, 0, len(cover) - 1).astype(int).T
    return bool(cover[rows, columns].mean() > 1 / 2)


def _cells(chances: Floats, part: tuple[slice, slice] = _MUST_BE_CLEAR) -> float:
    inside = chances[part]
    return float(inside[inside > _HAZE].sum())
