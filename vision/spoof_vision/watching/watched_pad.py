"""One pad from frame to frame: unseen, moving, read, and at last at rest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from spoof_vision.arrays import Floats
from spoof_vision.counting.counter import PadLook
from spoof_vision.counting.laid import Blemishes
from spoof_vision.counting.motion import differ, same_markers
from spoof_vision.reading import MOVING, REST_S, Coin, Hindrance, Reading, Sighting, State, unseen

SETTLE_S = 0.15  # a hand that pauses for less is not worth reading
_BARE = Reading(State.BARE)


@dataclass
class WatchedPad:
    """Each method gives the sightings that are news."""

    seat: int
    still_since: float = 0.0
    blemishes: Blemishes | None = None  # from when it was last bare
    _bare: Floats | None = None  # and its thumbnail then
    _thumb: Floats | None = None  # as it has lain since it last moved
    _read: Sighting | None = None  # of that, once it has been read
    _told: Sighting | None = None

    def unseen(self, why: Hindrance) -> Iterator[Sighting]:
        self._thumb = self._read = None
        yield from self._tell(Sighting(self.seat, unseen(why), rested=False))

    def see(
        self, thumb: Floats, now: float, untouched: Callable[[Sequence[Coin]], bool]
    ) -> Iterator[Sighting]:
        """`untouched` says whether some coins still lie alone on the pad."""
        # Against how it has lain, not the last frame, so that a slow hand cannot creep in.
        if self._thumb is None or differ(self._thumb, thumb):
            self._thumb, was = thumb, self._read.reading if self._read else MOVING
            # Other people's arms throw shadows all through a reveal, and those are not movement.
            if not (was.squared and untouched(was.rings)):
                yield from self._moved(thumb, now)
        if self._read:
            yield from self._tell(replace(self._read, rested=now - self.still_since >= REST_S))

    def due(self, now: float, *, keenly: bool) -> bool:
        """Whether it is still, and has yet to be read as closely as is wanted."""
        unread = not self._read or (keenly and not self._read.steady)
        return unread and self._thumb is not None and now - self.still_since >= SETTLE_S

    def may_have_slid(self) -> bool:
        return (
            self._bare is None or self._thumb is None or not same_markers(self._bare, self._thumb)
        )

    def read(self, look: PadLook, now: float, *, keenly: bool) -> Iterator[Sighting]:
        if look.reading == _BARE:
            self._bare = self._thumb
        still, rested = look.crop if keenly else None, now - self.still_since >= REST_S
        self._read = Sighting(self.seat, look.reading, keenly, still, rested)
        yield from self._tell(self._read)

    def forget_reading(self) -> None:
        """It is read and told again, changed or not."""
        self._read = self._told = None

    def _moved(self, thumb: Floats, now: float) -> Iterator[Sighting]:
        self.still_since, self._read = now, None
        # A pad is bare for only a moment between rounds, and that must not be missed.
        reading = MOVING if self._bare is None or differ(self._bare, thumb) else _BARE
        yield from self._tell(Sighting(self.seat, reading, steady=False, rested=False))

    def _tell(self, sighting: Sighting) -> Iterator[Sighting]:
        if sighting != self._told:
            self._told = sighting
            yield sighting
