"""Lists the cameras that are plugged in, without opening any, and opens one by what it is."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from spoof_table.drivers.camera.pi_camera import PiCamera
from spoof_table.drivers.camera.sources import WEBCAM_BACKEND, Camera, UsbCamera
from spoof_table.drivers.supervisor import DeviceError
from spoof_table.values.health import FaultKind

_V4L2_DEVICES = Path("/sys/class/video4linux")
_APPLE = 0x05AC
_OF_A_LID = re.compile(r"integrated|built.?in|internal|front|facing", re.IGNORECASE)


@dataclass(frozen=True)
class AttachedCamera:
    """A camera that is there now."""

    name: str  # for people to choose by
    device: int | str  # for the settings: a ribbon's number, or a name that outlasts a webcam's
    number: int  # that it has for the moment
    on_the_ribbon: bool = False
    built_in: bool = False  # as far as can be told

    def open(self, height_mm: int = 600) -> Camera:
        """Raises `DeviceError`."""
        return PiCamera(self.number, height_mm) if self.on_the_ribbon else UsbCamera(self.number)


def attached_cameras() -> list[AttachedCamera]:
    """A Pi's own cameras first, and then the webcams."""
    return [*_ribbon_cameras(), *_webcams()]


def likeliest(cameras: list[AttachedCamera]) -> AttachedCamera:
    """To be over the table: a Pi's own, or else the last that is not built in."""
    if cameras[0].on_the_ribbon:
        return cameras[0]
    return min(reversed(cameras), key=lambda camera: camera.built_in)


def open_likeliest(height_mm: int) -> Camera:
    """For a Pi that started with no camera. Raises `DeviceError`."""
    if cameras := attached_cameras():
        return likeliest(cameras).open(height_mm)
    return PiCamera(0, height_mm)  # whose error tells a broken picamera2 from a missing camera


class Webcam:
    """The webcam that the settings name. Once it has been seen, it is known under any number."""

    def __init__(self, device: int | str) -> None:
        self._device = device

    def open(self) -> Camera:
        """Raises `DeviceError`."""
        wanted = self._device
        path = isinstance(wanted, str) and wanted.startswith("/dev/")
        for webcam in _webcams():
            here = f"/dev/video{webcam.number}"
            if wanted in (webcam.number, webcam.device) or (
                path and os.path.realpath(str(wanted)) == here
            ):
                camera = webcam.open()
                self._device = webcam.device
                return camera
        if isinstance(wanted, int) or path:
            return UsbCamera(wanted)  # OpenCV can read some devices that are not listed
        raise DeviceError(FaultKind.USB_CAMERA_MISSING, wanted)


def _ribbon_cameras() -> Iterator[AttachedCamera]:
    try:
        cameras = PiCamera.attached()
    except DeviceError:  # this is not a Pi
        return
    for number, model in cameras.items():
        yield AttachedCamera(f"Pi camera ({model})", number, number, on_the_ribbon=True)


def _webcams() -> Iterator[AttachedCamera]:
    try:
        from cv2_enumerate_cameras import enumerate_cameras
    except ImportError:  # it has no part for this system, and a webcam must be given by number
        return
    alike = Counter[str]()
    for found in sorted(enumerate_cameras(WEBCAM_BACKEND), key=lambda found: found.index):
        if found.vid is None and _built_into_the_board(found.index):
            continue
        name = " ".join((found.name or "Camera").split())
        usb_id = f" ({found.vid:04x}:{found.pid:04x})" if found.vid and found.pid else ""
        alike[name + usb_id] += 1
        which = f" #{alike[name + usb_id]}" if alike[name + usb_id] > 1 else ""
        built_in = found.vid in (None, _APPLE) or bool(_OF_A_LID.search(name))
        yield AttachedCamera(name + which, name + usb_id + which, found.index, built_in=built_in)


def _built_into_the_board(number: int) -> bool:
    """Linux lists a Pi's decoders and picture processors as cameras. A virtual one has no board."""
    return sys.platform == "linux" and (_V4L2_DEVICES / f"video{number}" / "device").exists()
