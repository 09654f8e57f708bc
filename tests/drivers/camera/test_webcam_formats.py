"""A Logitech C920, under stand-ins that behave as OpenCV's cap_dshow.cpp and cap_v4l.cpp do."""

import cv2
import numpy as np
import pytest

from spoof_table.drivers.camera import sources
from spoof_table.drivers.camera.sources import UsbCamera
from spoof_table.drivers.supervisor import DeviceError

WIDTH, HEIGHT = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT
RAW, MJPG = (cv2.VideoWriter.fourcc(*name) for name in ("YUYV", "MJPG"))
C920 = {  # the most frames a second, at each size that a format has
    RAW: {(640, 480): 30, (1280, 720): 10, (1920, 1080): 5, (2304, 1296): 2},
    MJPG: {(640, 480): 30, (1280, 720): 30, (1920, 1080): 30},
}
OF_720P = {RAW: {(640, 480): 30, (1280, 720): 10}, MJPG: {(640, 480): 30, (1280, 720): 30}}


class Capture:
    def __init__(self, modes):
        self.modes, self.format, self.size, self.fps = modes, RAW, (640, 480), 30
        self.asked, self.buffers, self.reads = {}, 4, []

    def isOpened(self):  # noqa: N802
        return True

    def read(self):
        if isinstance(frame := self.reads.pop(0), Exception):
            raise frame
        return frame is not None, frame

    def set(self, setting, value):
        if setting in (WIDTH, HEIGHT):  # a size counts once both halves have come
            self.asked[setting] = value
            if len(self.asked) == 2:
                self.resize((self.asked.pop(WIDTH), self.asked.pop(HEIGHT)))
        else:
            self.change(setting, value)

    def start(self, pixels, size):
        self.format = pixels
        self.size = min(self.modes[pixels], key=lambda has: np.abs(np.subtract(has, size)).sum())

    @property
    def rate(self):
        return min(self.fps, self.modes[self.format][self.size])


class DirectShow(Capture):
    """Each change starts it afresh: in a raw format, unless the change is the format."""

    def resize(self, size):
        self.start(RAW, size)

    def change(self, setting, value):
        if setting == cv2.CAP_PROP_FOURCC and self.size in self.modes[value]:
            self.start(value, self.size)
        elif setting == cv2.CAP_PROP_FPS:
            self.format, self.fps = RAW, value


class V4l2(Capture):
    """After each change it asks for the rate that it last got."""

    def resize(self, size):
        self.start(self.format, size)
        self.fps = super().rate

    def change(self, setting, value):
        if setting == cv2.CAP_PROP_FOURCC:
            self.format = value
        elif setting == cv2.CAP_PROP_FPS:
            self.fps = value
        elif setting == cv2.CAP_PROP_BUFFERSIZE:
            self.buffers = value
        self.resize(self.size)

    @property
    def rate(self):
        """A frame is lost if it starts while the only buffer is being decoded."""
        return super().rate / (2 if self.buffers == 1 else 1)


def opened(monkeypatch, capture):
    backend = cv2.CAP_DSHOW if isinstance(capture, DirectShow) else cv2.CAP_V4L2
    monkeypatch.setattr(sources, "WEBCAM_BACKEND", backend)
    monkeypatch.setattr(sources.cv2, "VideoCapture", lambda *_: capture)
    return UsbCamera(0)


@pytest.mark.parametrize("system", [DirectShow, V4l2])
@pytest.mark.parametrize(("modes", "size"), [(C920, (1920, 1080)), (OF_720P, (1280, 720))])
def test_a_webcam_gives_fifteen_large_frames_a_second(monkeypatch, system, modes, size):
    opened(monkeypatch, capture := system(modes))
    assert (capture.size, capture.rate) == (size, 15)


def test_a_bad_frame_is_passed_over_and_a_run_of_them_is_a_fault(monkeypatch):
    camera, good = opened(monkeypatch, capture := V4l2(C920)), np.zeros((2, 2, 3))
    capture.reads = [None, good, cv2.error("!buf.empty()"), None, good, None, None, None]
    assert camera.frame() is camera.frame() is good
    with pytest.raises(DeviceError, match="has stopped"):
        camera.frame()
