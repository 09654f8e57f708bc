"""Frames in, sightings out.

During a reveal each pad in play is watched keenly: once it stops moving, each frame adds a
glance until they agree. At other times the table needs to know only that pads have been cleared
and where the fists are, so it looks seldom and uses the network less often still.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from spoof_vision.arrays import Floats, Picture, Point
from spoof_vision.baize import unclaimed_baize
from spoof_vision.counter import STEADY_GLANCES, tally
from spoof_vision.finder import PadFinder, Place
from spoof_vision.flaws import Flaw
from spoof_vision.flicker import Flicker
from spoof_vision.follow import ON_THE_PAD, reconcile, shift_to_hand
from spoof_vision.judge import judge
from spoof_vision.motion import change, thumbnail
from spoof_vision.network import VIEWS, Glance, Network
from spoof_vision.opening import Opening
from spoof_vision.reading import SHARED_PAD, Reading, Sighting, State
from spoof_vision.sharing import Sharing
from spoof_vision.spreading import reading_after
from spoof_vision.vetting import Vetting, flawed

CHANGED = 0.10  # more than a held hand's tremor, less than a coin on skin of its own colour
IDLE_LOOK_S = 0.25
IDLE_GLANCE_S = 0.75
IDLE_SEARCH_S = 5.0
SEARCH_S = 0.3
_BARE = Reading(State.BARE)


@dataclass
class _Pad:
    thumb: Floats | None = None
    read_as: Floats | None = None  # the thumbnail that the last sighting was of
    bare: Floats | None = None  # and the last one that was surely bare
    steady: bool = False
    last_seen: State = State.FIST  # which is the one state that is in no hurry to be read again
    last_steady: Reading | None = None  # of this reveal
    glanced_at: float = -1e9
    glances: list[Glance] = field(default_factory=list)
    shift: Point = ON_THE_PAD
    unmoved: Reading = _BARE  # the first glance, before any shift
    opening: Opening = field(default_factory=Opening)


class Watcher:
    def __init__(self, network: Network) -> None:
        self.finder = PadFinder()
        self.flicker = Flicker()
        self.network = network
        self.flaws: dict[int, Flaw] = {}
        self._vetting = Vetting(self.finder)
        self._sharing = Sharing()
        self._unmarked: set[int] = set()  # seats with no pad found, while one lies unread
        self._pads: dict[int, _Pad] = {}
        self._searched_at = self._looked_at = self._glanced_at = -1e9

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
        if not keen and now - self._looked_at < IDLE_LOOK_S:
            return []
        self._looked_at = now
        frame = self.flicker.steadied(frame)
        lost = set(keen) - self.finder.places.keys()
        self._search(frame, now, 3 * SEARCH_S if lost or not self.finder.places else IDLE_SEARCH_S)
        if self._searched_at == now and (lost := lost | self._unmarked):
            self._unmarked = lost if unclaimed_baize(frame, self.finder.all_places) else set()
        if keen:
            seats = sorted(self.watched.keys() & keen)
            seen = [sighting for seat in seats for sighting in self._keenly(frame, now, seat)]
        else:
            seen = list(self._idly(frame, now))
        return self._vetted(frame, seen)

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
            self._pads.pop(seat, None)  # so that it is read again
        self.flaws = flaws
        return [replace(s, reading=flawed(s.reading, flaws.get(s.seat))) for s in seen]

    def _search(self, frame: Picture, now: float, no_sooner_s: float) -> None:
        if now - self._searched_at >= no_sooner_s:
            self._searched_at = now
            self.finder.search(frame, now)
            if self._sharing.changes(self.finder, now):
                self._pads.clear()

    def _look(self, frame: Picture, now: float, seat: int) -> tuple[_Pad, bool]:
        """The pad with a fresh thumbnail, and whether it is moving."""
        pad = self._pads.setdefault(seat, _Pad())
        before, pad.thumb = pad.thumb, thumbnail(frame, self.finder.places[seat])
        moving = before is not None and change(before, pad.thumb) >= CHANGED
        if moving:
            pad.opening.keep(now, self.finder.places[seat].crop(frame))
        return pad, moving

    def _keenly(self, frame: Picture, now: float, seat: int) -> Iterator[Sighting]:
        pad, moving = self._look(frame, now, seat)
        if moving:
            pad.glances.clear()
            return
        if pad.steady and _same(pad.read_as, pad.thumb) and not pad.glances:
            return
        if not pad.glances:
            yield Sighting(seat, self._first_glance(frame, now, seat, pad), steady=False)
            if pad.glances:
                return
        crop = self.finder.places[seat].crop(frame, pad.shift)
        pad.glances.append(self.network.glance(crop, len(pad.glances)))
        if len(pad.glances) in (STEADY_GLANCES, VIEWS):
            reading = reading_after(pad.last_steady, tally(self.network, crop, pad.glances))
            reading = reconcile(reading, pad.shift, pad.unmoved)
            if reading.sure or len(pad.glances) == VIEWS:
                reading = pad.opening.checked(self.network, now, reading)
                passes = len(pad.glances) + (pad.shift != ON_THE_PAD)
                _note(pad, reading, steady=True)
                yield Sighting(seat, reading, passes=passes, still=crop)

    def _first_glance(self, frame: Picture, now: float, seat: int, pad: _Pad) -> Reading:
        """Aims the crop. The glance counts towards the reading if the crop need not move."""
        if not self.finder.check(frame, seat):
            self._search(frame, now, SEARCH_S)
            self._look(frame, now, seat)
        glance = self.network.glance(self.finder.places[seat].crop(frame))
        pad.unmoved, pad.read_as = judge([glance]), None
        pad.shift = shift_to_hand(pad.unmoved)
        if pad.shift == ON_THE_PAD:
            pad.glances.append(glance)
        return pad.unmoved

    def _idly(self, frame: Picture, now: float) -> Iterator[Sighting]:
        unread = []
        for seat in self.watched:
            pad, moving = self._look(frame, now, seat)
            pad.glances.clear()
            pad.steady, pad.last_steady = False, None
            if _same(pad.read_as, pad.thumb):
                continue
            if _same(pad.bare, pad.thumb):
                _note(pad, _BARE, steady=False)
                yield Sighting(seat, _BARE, steady=False)
            elif not moving:
                unread.append(seat)
        # A pad is bare for only a moment between rounds, and that moment must not be missed.
        # Nor must the moment when something is put on it, since spares are told by their age.
        due = [seat for seat in unread if self._pads[seat].last_seen is not State.FIST]
        if now - self._glanced_at >= IDLE_GLANCE_S:
            due = due or unread
        if due:
            seat = min(due, key=lambda seat: self._pads[seat].glanced_at)
            pad = self._pads[seat]
            self._glanced_at = pad.glanced_at = now
            reading = judge([self.network.glance(self.finder.places[seat].crop(frame))])
            _note(pad, reading, steady=False)
            yield Sighting(seat, reading, steady=False)


def _same(before: Floats | None, after: Floats | None) -> bool:
    return before is not None and after is not None and change(before, after) < CHANGED


def _note(pad: _Pad, reading: Reading, *, steady: bool) -> None:
    pad.read_as, pad.steady, pad.last_seen = pad.thumb, steady, reading.state
    pad.last_steady = reading if steady else None
    pad.glances.clear()
    if reading.sure and reading.state is State.BARE:
        pad.bare = pad.thumb
