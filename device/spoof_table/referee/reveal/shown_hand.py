"""What the camera makes of one hand, by "The hand that counts" in the rule book.

A hand is a value, and `after` is the one place where the camera moves it on:

    UNSEEN ─▶ GUESSED ⇄ LAID ─▶ COUNTED ─▶ GOING ─▶ CLEARED
                 │        ├────────┴─────────┴─▶ LATE
                 └▶ GONE ◀┴▶ SHORT

An empty palm or a full hand is counted at once. A coin in good time opens a counted hand again.
"""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from spoof_table.referee.reveal.pads import Look
from spoof_vision.reading import Hindrance, Sighting, State

JOIN_S = 4.0  # between one coin of a hand and the next
REACH_S = 2.5  # for which the hand that lays a coin may go on hiding it
HELD_OUT_S = 0.5  # after which an empty palm has said that there are no coins to come
GONE_S = 2.0  # of a bare pad, which is longer than moving coins from palm to squares


class Progress(Enum):
    """Where a hand has got to."""

    UNSEEN = auto()
    GUESSED = auto()  # on show, but a coin could be missing
    LAID = auto()  # on the squares, and more may be coming
    COUNTED = auto()  # seen complete
    GOING = auto()  # counted, and being put away
    CLEARED = auto()  # counted, and gone from the pad
    GONE = auto()  # taken away before it was counted, so it must be keyed
    LATE = auto()  # a coin came too late, and counts only if another player agrees
    SHORT = auto()  # fewer than were surely seen, which also needs another player


_ON_THE_PAD = (Progress.GUESSED, Progress.LAID, Progress.COUNTED)


@dataclass(frozen=True)
class ShownHand:
    """One hand under the camera. Every number is capped at a full hand."""

    stage: Progress = Progress.UNSEEN
    coins: int = 0  # that were laid or counted, or are put to the table
    surely: int = 0  # the most that were surely seen
    guess: int | None = None  # the most that seemed to show
    grew_at: float = -math.inf
    whole_at: float = -math.inf  # when a counted hand last lay still and in full view
    still: Sighting | None = field(default=None, compare=False)

    @property
    def counted(self) -> bool:
        return self.stage in (Progress.COUNTED, Progress.GOING, Progress.CLEARED)

    @property
    def likeliest(self) -> int | None:
        """What a keyed hand is checked against."""
        return self.surely if self.counted or self.stage is Progress.LAID else self.guess

    @property
    def may_hide_a_coin(self) -> bool:
        heaped = self.still is not None and not self.still.reading.squared
        return self.stage in (Progress.GUESSED, Progress.GONE) and heaped and bool(self.guess)

    def stands(self, look: Look | None, most: int) -> bool:
        """Whether it is counted, and nothing can be joining it out of sight."""
        could_grow = self.stage is Progress.COUNTED and self.coins < most
        return look is not None and _lies_whole(self, look) if could_grow else self.counted


def after(hand: ShownHand, look: Look | None, now: float, most: int) -> ShownHand:
    """The hand, given what its pad looks like now. The same look may be given again and again."""
    if look and look.left_over and look.coins > hand.surely and hand.stage in _ON_THE_PAD:
        return ShownHand()  # it has grown into something that is no hand, and is shown afresh
    if look is None or look.left_over:
        return hand
    coins = min(look.coins, most)
    more = look.clear and coins > hand.coins
    fewer = look.clear and look.reading.sure and coins < hand.coins
    in_time = more and _in_time(hand, look, now, coins)
    match hand.stage:
        case Progress.GUESSED | Progress.LAID if _taken_away(hand, look, now, coins):
            return replace(hand, stage=Progress.GONE)
        case Progress.LAID if more and coins > (hand.guess or 0) and not in_time:  # say in the dark
            return replace(hand, stage=Progress.LATE, coins=coins, grew_at=now)
        case Progress.UNSEEN | Progress.GUESSED | Progress.LAID:
            return _opening(hand, look, now, most)
        case Progress.SHORT if more:
            return _opening(replace(hand, stage=Progress.LAID), look, now, most)
        case Progress.COUNTED if in_time:
            return _opening(hand, look, now, most)
        case Progress.COUNTED | Progress.GOING | Progress.LATE if more:
            return replace(hand, stage=Progress.LATE, coins=coins, grew_at=now)
        case Progress.CLEARED if more and now - hand.grew_at <= JOIN_S:  # or else they are spares
            return replace(hand, stage=Progress.LATE, coins=coins, grew_at=now)
        case Progress.GOING if look.sighting.steady and look.sighting.rested and coins > hand.coins:
            return replace(hand, stage=Progress.LATE, coins=coins, grew_at=now)  # by a glass, say
        case Progress.COUNTED | Progress.GOING if look.bare:
            return replace(hand, stage=Progress.CLEARED)
        case Progress.COUNTED if fewer:
            return replace(hand, stage=Progress.GOING)
        case Progress.COUNTED if _lies_whole(hand, look):
            return replace(hand, whole_at=now)
    return hand


def agreed(hand: ShownHand) -> ShownHand:
    """Another player has said yes to a late or a short hand."""
    return ShownHand(Progress.GOING, hand.coins, hand.coins)


def refused(hand: ShownHand) -> ShownHand:
    """Nobody has. A late coin is then no part of the hand, and a short hand must be keyed."""
    if hand.stage is Progress.SHORT:
        return replace(hand, stage=Progress.GONE)
    return ShownHand(Progress.CLEARED, hand.surely, hand.surely, still=hand.still)


def totalled(hand: ShownHand, coins: int) -> ShownHand:
    """It went into the total as this many, so any coin that has not yet been seen is late."""
    coins, cleared = (
        max(coins, hand.likeliest or 0),
        hand.stage in (Progress.CLEARED, Progress.GONE),
    )
    return ShownHand(Progress.CLEARED if cleared else Progress.GOING, coins, coins)


def _opening(hand: ShownHand, look: Look, now: float, most: int) -> ShownHand:
    """Towards a count. A glimpse can only be a guess, and an unsure one is not even that."""
    seen, reading, coins = look.sighting, look.reading, min(look.coins, most)
    if not look.shows_a_hand or not (seen.steady or (reading.sure and coins)):
        return hand
    if reading.state is State.PALM:
        if hand.stage is not Progress.UNSEEN:
            return hand  # an empty palm never replaces a doubtful hand
        if not reading.sure:
            return ShownHand(guess=0, still=seen)
        return ShownHand(Progress.COUNTED, guess=0, grew_at=now, whole_at=now, still=seen)
    guess, more = max(coins, hand.guess or 0) or None, coins > (hand.guess or 0)
    was, hand = hand, replace(hand, guess=guess, surely=max(hand.surely, coins * reading.sure))
    if not (seen.steady and reading.complete(most)):
        if more or was.stage is Progress.UNSEEN:
            return replace(hand, stage=Progress.GUESSED, grew_at=now, still=seen)
        return replace(hand, still=seen) if look.clear and coins == (guess or 0) else hand
    if was.stage is not Progress.LAID or coins != was.coins:
        if was.still and was.still.reading.hindrance:  # a fingertip may have passed for a coin
            hand = replace(hand, guess=hand.surely)
        hand = replace(hand, stage=Progress.LAID, coins=coins, grew_at=now, still=seen)
    # Whoever has shown more than they have laid is given time to lay the rest.
    to_come = coins < (hand.guess or 0) and now - hand.grew_at < JOIN_S
    if coins < most and (to_come or not seen.rested):
        return hand
    if coins < hand.surely:
        return replace(hand, stage=Progress.SHORT)
    return replace(hand, stage=Progress.COUNTED, guess=coins, whole_at=now)


def _taken_away(hand: ShownHand, look: Look, now: float, coins: int) -> bool:
    replaced = coins > (hand.guess or 0) and _may_be_the_next(hand, look)
    return replaced or (look.bare and now - look.since >= GONE_S)


def _lies_whole(hand: ShownHand, look: Look) -> bool:
    reading = look.reading
    if not hand.coins:  # so a fist has no coins to lie on
        empty = reading.state is not State.COINS and look.sighting.steady
        return empty and reading.hindrance in (None, Hindrance.NEIGHBOUR)
    return look.clear and reading.sure and look.sighting.rested and look.coins == hand.coins


def _in_time(hand: ShownHand, look: Look, now: float, coins: int) -> bool:
    """The camera sees a hand come and go, and cannot say just when it put a coin down."""
    came_in_time = hand.whole_at - hand.grew_at <= (JOIN_S if hand.coins else HELD_OUT_S)
    went_in_time = now - hand.grew_at <= JOIN_S * (coins - hand.coins) + REACH_S
    return came_in_time and went_in_time and not _may_be_the_next(hand, look)


def _may_be_the_next(hand: ShownHand, look: Look) -> bool:
    """On a shared pad, coins that come in a palm, or after an empty one, may be another's."""
    return look.shared and (look.in_a_palm or (hand.counted and not hand.coins))
