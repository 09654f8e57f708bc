"""What lies under picamera2 on a Pi, so that the real library can run on any Linux machine.

It offers as much of libcamera's Python interface as picamera2 uses. The sensors' modes are the
ones that `rpicam-hello --list-cameras` prints for each Camera Module.
"""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from types import SimpleNamespace
from typing import Any, NamedTuple
from unittest.mock import MagicMock, patch

_FRAME_S = 0.002


class Mode(NamedTuple):
    size: tuple[int, int]
    fps: float
    crop: tuple[int, int, int, int]


class Sensor(NamedTuple):
    model: str
    modes: tuple[Mode, ...]
    has_a_lens_motor: bool = False


MODULE_1 = Sensor(
    "ov5647",
    (
        Mode((640, 480), 58.92, (16, 0, 2560, 1920)),
        Mode((1296, 972), 46.34, (0, 0, 2592, 1944)),
        Mode((1920, 1080), 32.81, (348, 434, 1928, 1080)),
        Mode((2592, 1944), 15.63, (0, 0, 2592, 1944)),
    ),
)
MODULE_2 = Sensor(
    "imx219",
    (
        Mode((640, 480), 103.33, (1000, 752, 1280, 960)),
        Mode((1640, 1232), 41.85, (0, 0, 3280, 2464)),
        Mode((1920, 1080), 47.57, (680, 692, 1920, 1080)),
        Mode((3280, 2464), 21.19, (0, 0, 3280, 2464)),
    ),
)
MODULE_3 = Sensor(
    "imx708_wide",
    (
        Mode((1536, 864), 120.13, (768, 432, 3072, 1728)),
        Mode((2304, 1296), 56.03, (0, 0, 4608, 2592)),
        Mode((4608, 2592), 14.35, (0, 0, 4608, 2592)),
    ),
    has_a_lens_motor=True,
)
TINY = Sensor("tiny", (Mode((128, 72), 30, (0, 0, 128, 72)),), has_a_lens_motor=True)


@dataclass(unsafe_hash=True)
class Size:
    width: int
    height: int


@dataclass(unsafe_hash=True)
class Rectangle:
    x: int
    y: int
    width: int
    height: int


@dataclass(unsafe_hash=True)
class Transform:
    hflip: Any = 0
    vflip: int = 0
    transpose: int = 0

    def __post_init__(self) -> None:
        if isinstance(self.hflip, Transform):  # it is also its own copy constructor
            self.__dict__.update(self.hflip.__dict__)

    def __str__(self) -> str:
        return "a transform"


class ColorSpace:
    YcbcrEncoding, Range = SimpleNamespace(Null=0), SimpleNamespace(Full=0)
    primaries = transferFunction = ycbcrEncoding = range = 0  # noqa: N815
    Sycc = Smpte170m = Rec709 = Raw = classmethod(lambda cls: cls())

    def __init__(self, copied: object = None) -> None: ...

    def __str__(self) -> str:
        return "a colour space"


class FrameBuffer:
    Plane = SimpleNamespace

    def __init__(self, planes: list[SimpleNamespace]) -> None:
        self.planes, self.metadata = planes, SimpleNamespace(status="Success")


class Request:
    Status = SimpleNamespace(Complete="Complete")
    status = "Complete"

    def __init__(self, cookie: int, camera: "Ribbon") -> None:
        self.cookie, self._camera = cookie, camera
        self.buffers: dict[object, FrameBuffer] = {}

    def add_buffer(self, stream: object, buffer: FrameBuffer) -> None:
        self.buffers[stream] = buffer

    def set_control(self, control: "_Id", value: object) -> None:
        self._camera.told[control.name] = value

    def reuse(self) -> None: ...


class _Id(NamedTuple):
    name: str
    type: object = None


class _Configuration(list[SimpleNamespace]):
    Status = Enum("Status", "Valid Adjusted Invalid")
    sensor_config: Any = None

    def at(self, index: int) -> SimpleNamespace:
        return self[index]

    def validate(self) -> object:
        for stream in self:
            stream.stride = stream.size.width * (3 if stream.pixel_format == "RGB888" else 4)
            stream.frame_size = stream.stride * stream.size.height
        return self.Status.Valid


@dataclass(eq=False)
class Ribbon:
    """The camera on the end of the cable, what is wrong with it, and what it has been told."""

    sensor: Sensor = TINY
    fault: str | None = None  # missing, busy, stalled or frozen
    told: dict[str, object] = field(default_factory=dict)
    id = "/base/soc/i2c0mux/i2c@1/camera@1a"

    def __post_init__(self) -> None:
        self.mode, self.event_fd = self.sensor.modes[-1], os.eventfd(0, os.EFD_NONBLOCK)
        self._queued, self._ready = deque[Request](), deque[Request]()
        self._acquired, self._stopping, self._frames = False, threading.Event(), 0

    @property
    def cameras(self) -> list["Ribbon"]:
        return [] if self.fault == "missing" else [self]

    @property
    def properties(self) -> dict[_Id, object]:
        return {_Id("Model"): self.sensor.model, _Id("ColorFilterArrangement"): 0}

    @property
    def controls(self) -> dict[_Id, SimpleNamespace]:
        names = ["AeEnable", "AwbEnable", "AeFlickerMode", "AeFlickerPeriod", "ExposureTime"]
        names += ["AfMode", "LensPosition"] * self.sensor.has_a_lens_motor
        limits: dict[str, tuple[object, object]] = dict.fromkeys(names, (0, 1))
        limits["FrameDurationLimits"] = (1e6 / self.mode.fps, 1e6)
        limits["ScalerCrop"] = (Rectangle(0, 0, 64, 64), Rectangle(*self.mode.crop))
        return {_Id(n): SimpleNamespace(min=a, max=b, default=b) for n, (a, b) in limits.items()}

    def acquire(self) -> None:
        if self._acquired or self.fault == "busy":
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self._acquired = True

    def release(self) -> None:
        self._acquired = False

    def generate_configuration(self, roles: list[object]) -> _Configuration:
        sizes = [Size(*mode.size) for mode in self.sensor.modes]
        formats = SimpleNamespace(pixel_formats=["SRGGB10_CSI2P"], sizes=lambda _: sizes)
        return _Configuration(SimpleNamespace(formats=formats, stream=object()) for _ in roles)

    def configure(self, configuration: _Configuration) -> None:
        size = configuration.sensor_config.output_size
        (self.mode,) = (mode for mode in self.sensor.modes if Size(*mode.size) == size)

    def start(self, controls: dict[_Id, object]) -> None:
        self.told = {control.name: value for control, value in controls.items()}
        self._stopping.clear()
        self._thread = threading.Thread(target=self._film, name="libcamera", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self._queued.clear()

    def create_request(self, cookie: int) -> Request:
        return Request(cookie, self)

    def queue_request(self, request: Request) -> None:
        self._queued.append(request)

    def get_ready_requests(self) -> list[Request]:
        os.eventfd_write(self.event_fd, 1)  # so that reading it cannot fail
        os.eventfd_read(self.event_fd)
        return [self._ready.popleft() for _ in range(len(self._ready))]

    def _film(self) -> None:
        while not self._stopping.is_set():
            time.sleep(_FRAME_S)
            if self._queued and self.fault in (None, "frozen"):
                request = self._queued.popleft()
                self._frames += self.fault is None
                for buffer in request.buffers.values():
                    os.pwrite(buffer.planes[0].fd, self._frames.to_bytes(3, "little"), 0)
                self._ready.append(request)
                os.eventfd_write(self.event_fd, 1)


class _DmaHeap:
    """Like the kernel's, it costs a descriptor for itself and one for each buffer."""

    def __init__(self) -> None:
        self._handle = os.memfd_create("heap")

    def alloc(self, name: str, size: int) -> SimpleNamespace:
        os.ftruncate(descriptor := os.memfd_create(name), size)
        return SimpleNamespace(get=lambda: descriptor, isValid=lambda: True)

    def close(self) -> None:
        os.close(self._handle)


_plugged_in: list[Ribbon] = []
_LIBCAMERA = MagicMock(
    Size=Size,
    Rectangle=Rectangle,
    Transform=Transform,
    ColorSpace=ColorSpace,
    FrameBuffer=FrameBuffer,
    Request=Request,
    CameraConfiguration=_Configuration,
    SensorConfiguration=SimpleNamespace,
    PixelFormat=str,
    FrameMetadata=SimpleNamespace(Status=SimpleNamespace(Success="Success")),
    CameraManager=type("CameraManager", (), {"singleton": lambda: _plugged_in[-1]}),
    Camera=Ribbon,
    _libcamera=SimpleNamespace(ColorSpace=ColorSpace, Transform=Transform),
)
# picamera2 imports these to show previews and to save files, which the table never does.
_UNUSED = ("kms", "prctl", "piexif", "simplejpeg", "pidng", "pidng.camdefs", "pidng.core")


@contextmanager
def plugged_in(sensor: Sensor = TINY) -> Iterator[Ribbon]:
    """picamera2 can be imported, and finds this camera, until the block ends."""
    under_it = {"libcamera": _LIBCAMERA} | {name: MagicMock() for name in _UNUSED}
    _plugged_in.append(ribbon := Ribbon(sensor))
    sys.modules.update(under_it)
    try:
        from picamera2.allocators import dmaallocator

        no_cache = SimpleNamespace(ioctl=lambda *_: 0)
        with patch.multiple(dmaallocator, DmaHeap=_DmaHeap, fcntl=no_cache):
            yield ribbon
    finally:
        for name in [*sys.modules]:
            if name in under_it or name.partition(".")[0] == "picamera2":
                del sys.modules[name]
        os.close(_plugged_in.pop().event_fd)
