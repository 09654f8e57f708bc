"""A video of drawn hands, to stand in for the webcam of a table that is really running.

Name the file under `[camera]`, with `kind = "video"`. The table opens it afresh each time that it
comes to the end, so whoever is playing the game can put a new clip in its place at any moment.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from spoof_table.drivers.camera.sources import FRAMES_A_SECOND
from spoof_vision.arrays import Picture
from spoof_vision.draw.overhead import Lens, Overhead, Spot, Thing
from spoof_vision.draw.punter import Punter
from spoof_vision.reading import SHARED_PAD

_FRAME_PX = (1920, 1080)
_CLIP_FRAMES = 4
_LEANING_IN = Lens(height_mm=450, focal_px=1500, tilt=(0.45, 0.05, 0.1))  # as from a laptop's lid


class DrawnTable:
    """A pad at each seat seen from above, or the shared pad seen from close by and aslant."""

    def __init__(self, seats: int = 4, *, shared: bool = False, seed: int = 0) -> None:
        self._dice, self._seats, self._shared = np.random.default_rng(seed), seats, shared
        self.overhead = Overhead(self._dice, seats)
        if shared:
            self.overhead.lens, self.overhead.spots = _LEANING_IN, {SHARED_PAD: Spot(0, 200, 0)}
        self._punters = {seat: Punter(self._dice, seat, seat) for seat in range(1, seats + 1)}

    def picture(self, hands: Mapping[int, int | None]) -> Picture:
        """From the coins on each seat's squares. Nought is a palm, and None is a fist."""
        frame = self.overhead.frame(t for hand in hands.items() for t in self._hand(*hand))
        return cv2.resize(frame, _FRAME_PX, interpolation=cv2.INTER_AREA)

    def _hand(self, seat: int, coins: int | None) -> Iterator[Thing]:
        punter = self._punters[seat]
        showing = punter.showing(self._dice, coins or 0)
        if self._shared:  # each reaches in from their own side of the table
            showing = replace(showing, at=(0, 0), turn=math.tau * (seat - 1) / self._seats)
        laid = punter.on_the_squares(self._dice, showing.coins)
        for thing in laid or punter.things(showing, 1, coins is not None):
            yield replace(thing, seat=SHARED_PAD) if self._shared else thing


class HandsVideo:
    """An AVI file that shows what it was last told to. It begins with bare pads."""

    def __init__(self, path: Path, seats: int = 4, *, shared: bool = False, seed: int = 0) -> None:
        self._path, self._table = path, DrawnTable(seats, shared=shared, seed=seed)
        self.clear()

    def picture(self, hands: Mapping[int, int | None]) -> Picture:
        return self._table.picture(hands)

    def clear(self) -> None:
        self.show({})

    def show(self, hands: Mapping[int, int | None]) -> None:
        """The coins on each seat's squares. Nought is a palm, and None is a fist."""
        frame, draft = self.picture(hands), self._path.with_suffix(".draft.avi")
        mjpeg = cv2.VideoWriter.fourcc(*"MJPG")
        writer = cv2.VideoWriter(str(draft), mjpeg, FRAMES_A_SECOND, frame.shape[1::-1])
        for _ in range(_CLIP_FRAMES):
            writer.write(frame)
        writer.release()
        draft.replace(self._path)
