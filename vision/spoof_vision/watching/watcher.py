"""Frames in, sightings out.

During a reveal each pad in play is watched keenly, and is read in full whenever it comes to be
still. At other times the table needs to know only that pads have been cleared and where the fists
are, so it looks seldom and takes only glimpses.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from spoof_vision.arrays import Picture
from spoof_vision.counting.counter import PadLook, read_pad
from spoof_vision.counting.laid import lie_untouched
from spoof_vision.counting.motion import SMALL_PX, thumbnail
from spoof_vision.counting.network import Network
from spoof_vision.counting.quality import too_dark
from spoof_vision.pads.baize import unclaimed_baize
from spoof_vision.pads.finder import PadFinder, Place, Sharing
from spoof_vision.pads.vetting import Vetting, flawed
from spoof_vision.reading import SHARED_PAD, Coin, Flaw, Hindrance, Sighting
from spoof_vision.watching.flicker import Flicker
from spoof_vision.watching.watched_pad import WatchedPad

KEEN_LOOK_S = 0.17  # five or six looks a second; nobody lays a coin between two of them
IDLE_LOOK_S = 0.25
IDLE_SEARCH_S = 5.0
SEARCH_S = 0.3
# No more pads are read in a frame that has cost this many passes, so that all are still watched.
_KEEN_PASSES, _IDLE_PASSES = 6, 1


class Watcher:
    def __init__(self, network: Network) -> None:
        self.finder = PadFinder()
        self.flicker = Flicker()
        self.network = network
        self.flaws: dict[int, Flaw] = {}
        self._vetting = Vetting(self.finder)
        self._sharing = Sharing()
        self._unmarked: set[int] = set()  # seats with no pad found, while one lies unread
        self._pads: dict[int, WatchedPad] = {}
        self._keen: Collection[int] = ()
        self._searched_at = self._looked_at = -math.inf

    @property
    def shared(self) -> bool:
        """Whether the shared pad is in use. No other pad is then watched."""
        return self._sharing.on

    @property
    def watched(self) -> dict[int, Place]:
        """Where the pads that are in use lie."""
        places = self.finder.places.items()
        return {seat: place for seat, place in places if (seat == SHARED_PAD) == self.shared}

    def watch(self, frame: Picture, now: float, keen: Collection[int]) -> list[Sighting]:
        """`keen` are the seats whose hands are being counted."""
        if now - self._looked_at < (KEEN_LOOK_S if keen else IDLE_LOOK_S):
            return []
        self._looked_at, frame = now, self.flicker.steadied(frame)
        lost = set(keen) - self.finder.places.keys()
        if lost or not self.finder.places:
            self._search(frame, now, 3 * SEARCH_S)
        elif self.flaws or not keen:  # in a reveal, each pad is checked as it is read
            self._search(frame, now, IDLE_SEARCH_S)
        if self._searched_at == now and (lost := lost | self._unmarked):
            self._unmarked = lost if unclaimed_baize(frame, self.finder.all_places) else set()
        pads = [self._pad(seat) for seat in sorted(self.watched) if seat in keen or not keen]
        for pad in pads:
            if pad.seat in keen and pad.seat not in self._keen:
                pad.forget_reading()
        self._keen = keen
        seen = [sighting for pad in pads for sighting in self._see(frame, now, pad)]
        seen += self._read(frame, now, pads)
        return self._vetted(frame, seen) if seen or self._searched_at == now else []

    def forget(self) -> None:
        """Read every pad again, changed or not."""
        self._pads.clear()

    def _vetted(self, frame: Picture, seen: list[Sighting]) -> list[Sighting]:
        for sighting in seen:
            if sighting.steady:
                self._vetting.measure(frame, sighting.seat, sighting.reading)
        self._unmarked -= self.finder.places.keys()
        flaws = self._vetting.flaws | dict.fromkeys(self._unmarked, Flaw.NO_MARKERS)
        flaws = {seat: flaw for seat, flaw in flaws.items() if (seat == SHARED_PAD) == self.shared}
        for seat, _ in flaws.items() ^ self.flaws.items():
            self._pad(seat).forget_reading()
        self.flaws = flaws
        return [replace(s, reading=flawed(s.reading, flaws.get(s.seat))) for s in seen]

    def _search(self, frame: Picture, now: float, no_sooner_s: float) -> None:
        if now - self._searched_at >= no_sooner_s:
            self._searched_at = now
            self.finder.search(frame, now)
            if self._sharing.changes(self.finder, now):
                self._pads.clear()

    def _pad(self, seat: int) -> WatchedPad:
        return self._pads.setdefault(seat, WatchedPad(seat))

    def _see(self, frame: Picture, now: float, pad: WatchedPad) -> Iterator[Sighting]:
        if self.flicker.too_deep:
            return pad.unseen(Hindrance.FLICKER)
        place = self.finder.places[pad.seat]
        if too_dark(small := place.crop(frame, side=SMALL_PX)):
            return pad.unseen(Hindrance.DARK)

        def untouched(coins: Sequence[Coin]) -> bool:
            return lie_untouched(coins, self.network.squares.sweep(place.crop(frame)))

        return pad.see(thumbnail(small), now, untouched)

    def _read(self, frame: Picture, now: float, pads: list[WatchedPad]) -> Iterator[Sighting]:
        keenly = bool(self._keen)
        enough = self.network.passes + (_KEEN_PASSES if keenly else _IDLE_PASSES)
        for pad in sorted(pads, key=lambda pad: pad.still_since):
            if pad.due(now, keenly=keenly) and self.network.passes < enough:
                if keenly and pad.may_have_slid() and not self.finder.check(frame, pad.seat):
                    self._search(frame, now, SEARCH_S)
                yield from pad.read(self._look(frame, pad, keenly=keenly), now, keenly=keenly)

    def _look(self, frame: Picture, pad: WatchedPad, *, keenly: bool) -> PadLook:
        crop_at = partial(self.finder.places[pad.seat].crop, frame)
        read = partial(read_pad, self.network, crop_at, shared=self.shared, glimpse=not keenly)
        look = read(pad.blemishes)
        # What appears on a pad during a reveal may be a coin, however like a lamp it looks.
        if look.blemishes and not (keenly and pad.blemishes):
            pad.blemishes = look.blemishes
            return look if look.reading.sure else read(pad.blemishes)
        return look
