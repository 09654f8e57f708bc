"""Pictures for choosing and aiming a camera, taken on a thread of their own."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field

import cv2

from spoof_table.drivers.camera.sources import Camera
from spoof_table.drivers.supervisor import DeviceError
from spoof_vision.arrays import Picture
from spoof_vision.set_up.inspect_pads import inspect_pads
from spoof_vision.set_up.view import SetUp
from spoof_vision.watching.flicker import Flicker

RETRY_S = 1.0
CLOSING_S = 3.0
_SETTLING_FRAMES = 8  # a webcam's first frames are often black
_PREVIEW_PX = 480


@dataclass(frozen=True)
class Cameras:
    """What to take pictures with. One camera is live, and each of the rest gives a still."""

    cameras: Mapping[Hashable, Callable[[], Camera]] = field(default_factory=dict)
    live: Hashable = None
    pads: Sequence[int] = ()  # to look for in the live picture


class Viewfinder:
    """Has one camera open at a time, since two webcams can be too much for one USB controller."""

    def __init__(self) -> None:
        self.wanted = Cameras()
        self.pictures: dict[Hashable, SetUp | None] = {}  # None if the camera gave none
        self._tried: set[Hashable] = set()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="viewfinder", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Waits for the camera to be let go, so that the table can open it."""
        self._stopping.set()
        self._thread.join(CLOSING_S)

    def _run(self) -> None:
        while not self._stopping.is_set():
            wanted = self.wanted
            if (which := self._due(wanted)) is None:
                self._stopping.wait(0.05)
            elif which in self._tried and not self.pictures[which]:
                self._stopping.wait(RETRY_S)  # a Mac refuses them all until it is told to allow it
                self._tried = {camera for camera, seen in self.pictures.items() if seen}
            else:
                self._tried.add(which)
                try:
                    with closing(wanted.cameras[which]()) as camera:
                        self._film(which, camera)
                except (DeviceError, cv2.error):
                    self.pictures[which] = None

    def _due(self, wanted: Cameras) -> Hashable:
        live = wanted.live if wanted.live in wanted.cameras else None
        return next((which for which in wanted.cameras if which not in self._tried), live)

    def _film(self, which: Hashable, camera: Camera) -> None:
        frames, flicker = 0, Flicker()
        while not self._stopping.is_set():
            frame, wanted, frames = camera.frame(), self.wanted, frames + 1
            pads = wanted.pads if which == wanted.live else ()
            frame = flicker.steadied(frame)
            seen = inspect_pads(frame, pads, flicker=flicker) if pads else _preview(frame)
            self.pictures[which] = seen
            if frames >= _SETTLING_FRAMES and self._due(wanted) != which:
                return


def _preview(frame: Picture) -> SetUp:
    scale = _PREVIEW_PX / frame.shape[1]
    return SetUp(cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), ())
