"""Keeps a camera going, and feeds its frames to the counter, on a thread of its own."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median

import numpy as np

from spoof_table.drivers.camera.settling import MarkerClarity
from spoof_table.drivers.camera.sources import Camera
from spoof_table.drivers.supervisor import DeviceError
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport, PadReport
from spoof_table.values.view import Page, View
from spoof_table.words import faults
from spoof_vision.arrays import Picture
from spoof_vision.reading import Flaw, Sighting
from spoof_vision.set_up.inspect_pads import check_pad, inspect_pads
from spoof_vision.set_up.view import SetUp
from spoof_vision.watching.flicker import Flicker
from spoof_vision.watching.watcher import Watcher

SILENT_S = 1.5
STARTING_S = 5.0
RETRY_S = 2.0
_SET_UP_EVERY_S = 0.4
_RESTING_LOOK_S = 10.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Attention:
    """What the table wants of the camera."""

    counting: frozenset[int] = frozenset()
    setting_up: frozenset[int] = frozenset()
    resting: bool = False  # nobody is playing, so the pads are only kept track of


def attention_of(view: View) -> Attention:
    setting_up = view.seats if view.panel and view.panel.page in (Page.CAMERA, Page.SERVICE) else ()
    resting = view.idle is not None and not view.counting
    return Attention(view.counting, frozenset(seat.number for seat in setting_up), resting)


class CameraWorker:
    """Posts what the counter sees, and reports a camera that fails or comes back."""

    def __init__(
        self,
        open_camera: Callable[[], Camera],
        watcher: Watcher,
        post: Callable[[Sighting | CameraReport | PadReport | SetUp], None],
        clock: Callable[[], float],
    ) -> None:
        self.attention = Attention()
        self._open, self._watcher, self._post, self._clock = open_camera, watcher, post, clock
        self._camera: Camera | None = None
        self._shared = False
        self._flicker = Flicker()  # for the set-up view; the idle watcher skips too many frames
        self._sample: Picture | None = None
        self._fresh_at = self._set_up_at = clock()
        self._gaps_s = deque[float](maxlen=30)  # between the latest frames
        self._watched_at = -_RESTING_LOOK_S
        # Written by the camera's thread and read by the loop's, which alone reports.
        self._due_at = clock() + STARTING_S
        self._failure: Fault | None = None
        self._reported: Fault | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    @property
    def flaws(self) -> Mapping[int, Flaw]:
        """Of the pads, by seat. Safe from any thread: the watcher replaces this, never edits it."""
        return self._watcher.flaws

    @property
    def frames_a_second(self) -> int:
        """By the usual gap, since counting holds up some frames. Nought until there are two."""
        gap_s = median(self._gaps_s.copy() or [0])
        return round(1 / gap_s) if gap_s else 0

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(2 * SILENT_S)

    def poll(self, now: float) -> None:
        """From the main loop, because a camera that hangs takes its own thread with it."""
        stalled = Fault(FaultKind.CAMERA_STALLED) if now > self._due_at else None
        if (fault := self._failure or stalled) != self._reported:
            self._reported = fault
            log.warning("%s", faults.describe(fault) if fault else "the camera is back")
            self._post(CameraReport(fault))

    def look(self) -> bool:
        """Take one frame. False if the camera has failed; the next look opens it afresh."""
        try:
            self._look()
        except DeviceError as error:
            self._failure = error.fault
        except Exception:
            if self._failure != (fault := Fault(FaultKind.CAMERA_FAILED)):
                log.exception(faults.describe(fault))
            self._failure = fault
        else:
            return True
        self._close_camera()
        return False

    def _run(self) -> None:
        while not self._stopping.is_set():
            if not self.look():
                self._stopping.wait(RETRY_S)
        self._close_camera()

    def _look(self) -> None:
        if not self._camera:
            self._camera = self._open()
            self._fresh_at = self._clock()
        frame, now, attention = self._camera.frame(), self._clock(), self.attention
        sample = frame[::32, ::32].copy()
        if (
            self._camera.has_noise
            and self._sample is not None
            and np.array_equal(sample, self._sample)
        ):
            if now - self._fresh_at > SILENT_S / 2:
                raise DeviceError(FaultKind.CAMERA_FROZEN)
            return
        if self._failure or now > self._due_at:
            self._watcher.forget()  # the table has thrown away what it had been told
        elif self._sample is not None:
            self._gaps_s.append(now - self._fresh_at)
        self._sample, self._fresh_at = sample, now
        self._due_at, self._failure = now + SILENT_S, None
        self._camera.adjust(lambda: self._measure(frame), counting=bool(attention.counting))
        if attention.resting and now - self._watched_at < _RESTING_LOOK_S:
            return
        self._watched_at = now
        sightings = self._watcher.watch(frame, now, attention.counting)
        if self._shared != self._watcher.shared:
            self._shared = self._watcher.shared
            self._post(PadReport(self._shared))
        for sighting in sightings:
            self._post(sighting)
        if attention.setting_up:
            self._inspect(frame, now, sorted(attention.setting_up))
        self._due_at = self._clock() + SILENT_S

    def _inspect(self, frame: Picture, now: float, seats: list[int]) -> None:
        frame = self._flicker.steadied(frame)
        if now - self._set_up_at >= _SET_UP_EVERY_S:
            self._set_up_at = now
            self._post(inspect_pads(frame, seats, self._watcher.network, self._flicker))

    def _measure(self, frame: Picture) -> MarkerClarity | None:
        """The middle of the pads' figures, since an arm may be lying across some."""
        checks = [check_pad(frame, *pad) for pad in self._watcher.watched.items()]
        if not checks:
            return None
        return MarkerClarity(
            median(pad.blur_mm for pad in checks), median(pad.light for pad in checks)
        )

    def _close_camera(self) -> None:
        camera, self._camera = self._camera, None
        if camera:
            camera.close()
