"""One player's hand through one reveal: which of the camera's sightings is the one that counts.

Coins are laid down one by one, spread, joined by spares and picked up again, and the camera sees
each stage that holds still. The hand is the most that was shown at the opening.
"""

import math

from spoof_table.values.records import Doubt
from spoof_vision.reading import Sighting, State

STILL_S = 2.0  # a hand that has not grown for this long is complete
UNSURE_S = 0.6  # a hand that is slowly opening is unsure for a moment


class ShownHand:
    """What the camera makes of one hand. Counts are capped at `most`."""

    def __init__(self, most: int) -> None:
        self.first_count: int | None = None  # it stands, unless there is a doubt about it
        self.still: Sighting | None = None
        self.settles_at = -math.inf  # until when more coins may join the count
        self._most = most
        self._least = -1  # that has been steadily and surely seen
        self._glimpse: Sighting | None = None  # which a steady sighting may yet overrule
        self._glimpsed = 0  # the most in any sure glimpse that none did overrule
        self._lying = (-1, -math.inf)  # the last sure number of coins, and since when
        self._still_since = -math.inf
        self._unsure_since = self._changed_since = math.inf
        self._unread = False  # coins have been on show without being counted
        self._was_unsure = False  # of coins, in a steady sighting
        self._may_be_more = False  # coins seem to have joined the last sure count, uncounted
        self._spread: tuple[Sighting, float] | None = None  # a sure count after that, and when
        self._going = False  # the counted coins have begun to be put away
        self._grown = False  # the count rose too late to be believed

    @property
    def count(self) -> int | None:
        return None if self._changed else self.first_count

    @property
    def looking(self) -> bool:
        """Whether a count is on its way."""
        return self._spread is not None

    @property
    def wavering(self) -> bool:
        """Whether the last glimpse had more in it than has been counted."""
        seen = self._glimpse.reading if self._glimpse else None
        counted = -1 if self.first_count is None else self.first_count
        return seen is not None and seen.shows_a_hand and self._capped(seen.coins) > counted

    def see(self, sighting: Sighting, now: float) -> None:
        reading, coins = sighting.reading, self._capped(sighting.reading.coins)
        if reading.sure and reading.shows_a_hand and coins != self._lying[0]:
            self._lying = (coins, now)
        if not sighting.steady:
            self.keep_glimpse()
            self._glimpse = sighting
        else:
            self._glimpse = None
            if reading.shows_a_hand:
                self._may_be_more = not reading.sure and (self._may_be_more or coins > self._least)
                self._was_unsure |= not reading.sure
            doubtful = not reading.sure and reading.state is not State.FIST
            self._unsure_since = min(self._unsure_since, now) if doubtful else math.inf
            if self.first_count is None:
                self._before_a_count(sighting, coins, now)
            else:
                self._after_a_count(sighting, coins, self.first_count, now)
        self._changed_since = min(self._changed_since, now) if self._changed else math.inf

    def keep_glimpse(self) -> None:
        """The hand moved on before it could be read steadily, so a glimpse is all there is."""
        if self._glimpse and (reading := self._glimpse.reading).shows_a_hand:
            if reading.sure:
                self._glimpsed = max(self._glimpsed, self._capped(reading.coins))
            else:
                self._unread = True
        self._glimpse = None

    def was_unread(self) -> None:
        """The hand may have been shown among coins that could not be counted."""
        self._unread = True

    def may_be_anothers(self, sighting: Sighting) -> None:
        """On a shared pad, more coins may be the next hand, unless they are plainly being laid."""
        counted = self.still.reading if self.still and self.first_count is not None else None
        seen = sighting.reading
        if counted and sighting.steady and self._capped(seen.coins) > self._capped(counted.coins):
            in_a_palm = bool(counted.palm or seen.palm)
            self._grown |= in_a_palm or self._was_unsure or seen.coins != counted.coins + 1

    def lose_sight(self, now: float) -> None:
        """The camera has failed, so a hand that could still grow is not counted after all."""
        if self._spread or (self.first_count is not None and now < self.settles_at):
            self.first_count = self._spread = None
            self._unread = self._may_be_more = True

    def tick(self, now: float) -> None:
        if self._spread and now - self._spread[1] >= STILL_S + UNSURE_S * bool(self._glimpse):
            self._take(self._spread[0], now)
            self.settles_at = now
            if self._was_unsure:  # so the coins may still be being spread
                self._still_since = now
            self._changed_since = now if self._changed else math.inf

    def doubt(self, now: float) -> Doubt | None:
        if self._grown or now - self._changed_since >= UNSURE_S:
            return Doubt.CHANGED
        unsure = self.first_count is None and now - self._unsure_since >= UNSURE_S
        return Doubt.UNSURE if unsure else None

    def against(self, coins: int) -> int | None:
        """The sure count that a keyed hand of this many disagrees with, if there is one."""
        if self.first_count is None:
            more = 0 <= self._least < coins and not self._may_be_more
            return self._least if coins < self._least or more else None
        glimpsed = self.first_count < coins <= self._glimpsed and not self._grown
        return None if coins == self.first_count or glimpsed else self.first_count

    @property
    def _changed(self) -> bool:
        return self._grown or (self.first_count is not None and self.first_count < self._glimpsed)

    def _before_a_count(self, sighting: Sighting, coins: int, now: float) -> None:
        reading, spread, self._spread = sighting.reading, self._spread, None
        if not reading.shows_a_hand:
            return
        if not reading.sure:
            self._unread, self.still = True, sighting
        elif coins >= self._least:
            same, self._least = spread and coins == self._least, coins
            if self._unread and coins < self._most:
                # A heap that is being picked up is sure too, but it does not stay.
                self._spread = (sighting, spread[1] if spread and same else now)
            else:
                self._take(sighting, now)

    def _after_a_count(self, sighting: Sighting, coins: int, counted: int, now: float) -> None:
        reading = sighting.reading
        if not reading.shows_a_hand or coins < counted:
            self._going |= reading.sure and reading.state is not State.FIST
            return
        being_laid = not self._going and now - self._still_since < STILL_S
        if coins > counted and not being_laid:
            self._grown = True
        elif coins > counted and reading.sure:
            self._take(sighting, now)
        elif being_laid and not reading.sure and reading.coins and counted < self._most:
            self.first_count, self._unread, self.still = None, True, sighting

    def _take(self, sighting: Sighting, now: float) -> None:
        self.first_count = self._least = self._capped(sighting.reading.coins)
        self.still, self._spread, self._still_since = sighting, None, self._lying[1]
        self.settles_at = now if self.first_count == self._most else now + STILL_S

    def _capped(self, coins: int) -> int:
        return min(coins, self._most)
