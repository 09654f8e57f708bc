"""What a camera must do, and the two that OpenCV opens: a webcam and a recording."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import cv2

from spoof_table.drivers.camera.settling import Measure, Settling
from spoof_table.drivers.camera.webcam_dials import Dial, WebcamDials
from spoof_table.drivers.supervisor import DeviceError
from spoof_table.values.health import FaultKind
from spoof_vision.arrays import Picture

FRAMES_A_SECOND = 15
# DirectShow, since Windows' newer interface takes seconds to open and has fewer controls.
WEBCAM_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(
    sys.platform, cv2.CAP_V4L2
)
_WEBCAM_PX = (1920, 1080)  # many have a larger size only raw, at a frame or two a second
_READS = 3  # in a row that give no frame, before a webcam is given up
_MOST_LATE_S = 1.0


class Camera(Protocol):
    """A source of frames."""

    has_noise: bool  # if so, two identical frames mean that it has frozen

    def frame(self) -> Picture:
        """Waits for the next frame. Raises `DeviceError`."""

    def adjust(self, measure: Measure, *, counting: bool) -> None:
        """After each frame, to keep the focus and the exposure right."""

    def close(self) -> None: ...


class _Capture:
    """What OpenCV opens. Its own complaints are silenced in favour of one clear line."""

    def __init__(self, source: int | str, backend: int, if_missing: FaultKind) -> None:
        hush_opencv()
        self._capture = cv2.VideoCapture(source, backend)
        if not self._capture.isOpened():
            raise DeviceError(if_missing, source)

    def close(self) -> None:
        self._capture.release()


class UsbCamera(_Capture):
    """A webcam, through OpenCV."""

    has_noise = True

    def __init__(self, device: int | str) -> None:
        backend = WEBCAM_BACKEND if isinstance(device, int) else cv2.CAP_ANY
        super().__init__(device, backend, FaultKind.USB_CAMERA_MISSING)
        settings = [
            (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),  # raw frames overload USB 2
            (cv2.CAP_PROP_FRAME_WIDTH, _WEBCAM_PX[0]),  # it picks the nearest size that it has
            (cv2.CAP_PROP_FRAME_HEIGHT, _WEBCAM_PX[1]),
            (cv2.CAP_PROP_FPS, FRAMES_A_SECOND),
            (cv2.CAP_PROP_BUFFERSIZE, 2),  # one to fill while the other is decoded
        ]
        # DirectShow forgets the format at each other change. V4L2 keeps the slowest rate it meets.
        for setting, value in settings[::-1] if backend == cv2.CAP_DSHOW else settings:
            self._capture.set(setting, value)
        self._dials = WebcamDials(self._capture, backend)
        self._settling = Settling(self._dials)

    def adjust(self, measure: Measure, *, counting: bool) -> None:
        self._settling.follow(measure, counting=counting)

    def close(self) -> None:
        for dial in Dial:  # a webcam keeps them, and the next program would find it out of focus
            self._dials.release(dial)
        super().close()

    def frame(self) -> Picture:
        for _ in range(_READS):
            with suppress(cv2.error):  # which is how it refuses an empty JPEG
                arrived, frame = self._capture.read()
                if arrived:
                    return frame
        raise DeviceError(FaultKind.USB_CAMERA_STOPPED)


class VideoFile(_Capture):
    """Plays in real time, dropping frames if the reader is slow. At its end it is opened afresh."""

    has_noise = False  # compression repeats a still scene exactly

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise DeviceError(FaultKind.VIDEO_MISSING, path)
        super().__init__(str(path), cv2.CAP_FFMPEG, FaultKind.VIDEO_UNREADABLE)
        self._path = path
        self._frame_s = 1 / max(1.0, self._capture.get(cv2.CAP_PROP_FPS))
        self._due = time.monotonic()

    def adjust(self, measure: Measure, *, counting: bool) -> None:
        """It is too late for that."""

    def frame(self) -> Picture:
        late_s = time.monotonic() - self._due
        time.sleep(max(0.0, -late_s))
        for _ in range(int(min(late_s, _MOST_LATE_S) / self._frame_s)):
            self._capture.grab()
        self._due += self._frame_s + max(0.0, late_s) // self._frame_s * self._frame_s
        arrived, frame = self._capture.read()
        if not arrived:
            self._capture.open(str(self._path), cv2.CAP_FFMPEG)
            arrived, frame = self._capture.read()
        if not arrived:
            raise DeviceError(FaultKind.VIDEO_EMPTY)
        return frame


_SILENT = 0


def hush_opencv() -> None:
    switches = getattr(cv2.utils, "logging", cv2)  # where it is depends on the version
    switches.setLogLevel(_SILENT)
