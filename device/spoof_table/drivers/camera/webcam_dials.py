"""A webcam's focus, exposure and white balance, through OpenCV, whose units differ by system."""

from enum import Enum

import cv2

_V4L2_MANUAL, _V4L2_APERTURE_PRIORITY = 1, 3  # the only two that most webcams have
_V4L2_UNITS_A_MS = 10


class Dial(Enum):
    """What can be held, with the property that leaves it to the camera and the one that sets it."""

    FOCUS = (cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS)
    EXPOSURE = (cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_EXPOSURE)  # in milliseconds
    WHITE_BALANCE = (cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_WB_TEMPERATURE)


class WebcamDials:
    """macOS lets OpenCV set none of them, and then they are all left to the camera."""

    def __init__(self, capture: cv2.VideoCapture, backend: int) -> None:
        self._capture, self._v4l2 = capture, backend != cv2.CAP_DSHOW

    def release(self, dial: Dial) -> None:
        on = _V4L2_APERTURE_PRIORITY if dial is Dial.EXPOSURE and self._v4l2 else 1
        self._capture.set(dial.value[0], on)

    def hold(self, dial: Dial) -> float | None:
        """Gives the value that it is held at, or None if this camera cannot hold it."""
        exposure = dial is Dial.EXPOSURE
        if exposure and not self._v4l2:  # DirectShow has only powers of two, which let flicker in
            return None
        automatic, manual = dial.value
        value = self._capture.get(manual)  # first, since some go back to an old one when held
        off = _V4L2_MANUAL if exposure else 0
        if not (self._capture.set(automatic, off) and self._capture.set(manual, value)):
            self.release(dial)
            return None
        return value / _V4L2_UNITS_A_MS if exposure else value

    def turn(self, dial: Dial, to: float) -> None:
        if dial is Dial.EXPOSURE:
            to = max(1, to * _V4L2_UNITS_A_MS)
        self._capture.set(dial.value[1], round(to))
