"""Cameras: the Pi's own, a USB one, and a recording."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

import cv2

from spoof_table.drivers.errors import DeviceError
from spoof_table.values.health import FaultKind
from spoof_vision.arrays import Picture
from spoof_vision.hush import hush_opencv

FRAMES_A_SECOND = 15
# DirectShow, since Windows' newer interface takes seconds to open and has fewer controls.
WEBCAM_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(
    sys.platform, cv2.CAP_V4L2
)
_SENSOR_PX = (2304, 1296)
_WAIT_S = 1.0
_FIRST_WAIT_S = 3.0
_MAINS_FLICKER_US = 10_000
_MANUAL = 0  # libcamera's AfModeEnum.Manual
_FLICKER_MANUAL = 1  # and its AeFlickerModeEnum.Manual


class Camera(Protocol):
    """A source of frames."""

    has_noise: bool  # if so, two identical frames mean that it has frozen

    def frame(self) -> Picture:
        """Waits for the next frame. Raises `DeviceError`."""

    def hold_exposure(self, *, held: bool) -> None: ...

    def close(self) -> None: ...


class PiCamera:
    """A camera on the Pi's ribbon cable, through picamera2."""

    has_noise = True

    def __init__(self, number: int, height_mm: int) -> None:
        if number not in self.attached():  # each failure to open one leaks a pipe in picamera2
            raise DeviceError(FaultKind.CAMERA_MISSING)
        try:
            self._camera = _picamera2()(number)
        except (IndexError, RuntimeError) as error:
            raise DeviceError(FaultKind.CAMERA_MISSING) from error
        try:
            self._start(height_mm)
        except Exception as error:
            self.close()
            raise DeviceError(FaultKind.CAMERA_WILL_NOT_START, detail=error) from error

    @staticmethod
    def attached() -> dict[int, str]:
        """The model of each, by its number. libcamera lists webcams too, and they are left out."""
        cameras = enumerate(_picamera2().global_camera_info())
        return {number: info["Model"] for number, info in cameras if "/usb" not in info["Id"]}

    def frame(self) -> Picture:
        return self._capture(_WAIT_S)

    def hold_exposure(self, *, held: bool) -> None:
        self._camera.set_controls(self._supported(AeEnable=not held, AwbEnable=not held))

    def close(self) -> None:
        with suppress(Exception):  # a camera that has failed can fail again on the way out
            self._camera.cancel_all_and_flush()
        with suppress(Exception):
            self._camera.close()

    def _start(self, height_mm: int) -> None:
        controls = self._supported(
            FrameDurationLimits=(1_000_000 // FRAMES_A_SECOND,) * 2,
            AfMode=_MANUAL,
            LensPosition=1000 / height_mm,  # dioptres
            AeFlickerMode=_FLICKER_MANUAL,
            AeFlickerPeriod=_MAINS_FLICKER_US,
        )
        self._camera.configure(
            self._camera.create_video_configuration(
                main={"size": _SENSOR_PX, "format": "RGB888"},  # which arrives as BGR
                sensor={"output_size": _SENSOR_PX},  # or it may pick a mode that crops the view
                controls=controls,
                buffer_count=3,
                queue=False,  # never a frame from before it was asked for
            )
        )
        self._camera.start()
        self._capture(_FIRST_WAIT_S)

    def _capture(self, wait_s: float) -> Picture:
        try:
            frame: Picture = self._camera.capture_array("main", wait=wait_s)
        except TimeoutError as error:
            raise DeviceError(FaultKind.CAMERA_STALLED) from error
        return frame

    def _supported(self, **controls: Any) -> dict[str, Any]:
        # A fixed-focus camera has no lens to move, and picamera2 raises if it is told to.
        return {name: v for name, v in controls.items() if name in self._camera.camera_controls}


def _picamera2() -> Any:
    try:
        from picamera2 import Picamera2
    except ModuleNotFoundError as error:
        raise DeviceError(FaultKind.CAMERA_LIBRARY_MISSING, detail=error) from error
    except Exception as error:  # a NumPy that it was not built for gives a ValueError
        raise DeviceError(FaultKind.CAMERA_LIBRARY_BROKEN, detail=error) from error
    return Picamera2


class _Capture:
    """What OpenCV opens. Its own complaints are silenced in favour of one clear line."""

    def __init__(self, source: int | str, backend: int, if_missing: FaultKind) -> None:
        hush_opencv()
        self._capture = cv2.VideoCapture(source, backend)
        if not self._capture.isOpened():
            raise DeviceError(if_missing, source)

    def hold_exposure(self, *, held: bool) -> None:
        """Webcams share no reliable way to do this, and a recording cannot."""

    def close(self) -> None:
        self._capture.release()


class UsbCamera(_Capture):
    """A webcam, through OpenCV."""

    has_noise = True

    def __init__(self, device: int | str) -> None:
        backend = WEBCAM_BACKEND if isinstance(device, int) else cv2.CAP_ANY
        super().__init__(device, backend, FaultKind.USB_CAMERA_MISSING)
        for setting, value in (
            (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),  # raw frames overload USB 2
            (cv2.CAP_PROP_FRAME_WIDTH, _SENSOR_PX[0]),  # it picks the nearest size that it has
            (cv2.CAP_PROP_FRAME_HEIGHT, _SENSOR_PX[1]),
            (cv2.CAP_PROP_FPS, FRAMES_A_SECOND),
            (cv2.CAP_PROP_BUFFERSIZE, 1),
            (cv2.CAP_PROP_AUTOFOCUS, 0),
        ):
            self._capture.set(setting, value)

    def frame(self) -> Picture:
        arrived, frame = self._capture.read()
        if not arrived:
            raise DeviceError(FaultKind.USB_CAMERA_STOPPED)
        return frame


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

    def frame(self) -> Picture:
        late_s = time.monotonic() - self._due
        time.sleep(max(0.0, -late_s))
        for _ in range(int(min(late_s, _WAIT_S) / self._frame_s)):
            self._capture.grab()
        self._due += self._frame_s + max(0.0, late_s) // self._frame_s * self._frame_s
        arrived, frame = self._capture.read()
        if not arrived:
            self._capture.open(str(self._path), cv2.CAP_FFMPEG)
            arrived, frame = self._capture.read()
        if not arrived:
            raise DeviceError(FaultKind.VIDEO_EMPTY)
        return frame
