"""A webcam's driver, over a model of its lens and sensor that looks at drawn pads."""

import cv2
import numpy as np
import pytest

from spoof_table.drivers.camera import sources
from spoof_table.drivers.camera.sources import UsbCamera
from spoof_table.drivers.camera.worker import Attention, CameraWorker
from spoof_vision.watching.watcher import Watcher
from tests.support.hands_video import DrawnTable

FOCUS, AUTOFOCUS = cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTOFOCUS
EXPOSURE, AUTO_EXPOSURE = cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_AUTO_EXPOSURE
ON_THE_PADS = 90


class Optics:
    """As V4L2 shows a webcam. Its own focus is on something nearer, and it reports an old one."""

    def __init__(self, scene):
        self.scene, self.lamp, self.frames, self.deaf_to = scene, 1.0, 0, ()
        self.dials = {FOCUS: 0, AUTOFOCUS: 1, EXPOSURE: 333, AUTO_EXPOSURE: 3}
        self.stuck_lens, self.turned, self._pictures = False, 0, {}

    def isOpened(self):  # noqa: N802
        return True

    def release(self): ...

    def get(self, dial):
        return self.dials.get(dial, -1)

    def set(self, dial, value):
        if obeys := dial in self.dials and dial not in self.deaf_to:
            self.dials[dial], self.turned = value, self.turned + 1
        return obeys

    @property
    def blur(self):
        focus = 110 if self.dials[AUTOFOCUS] else 0 if self.stuck_lens else self.dials[FOCUS]
        return 0.3 + abs(focus - ON_THE_PADS) / 30

    @property
    def gain(self):
        return 0.9 if self.dials[AUTO_EXPOSURE] == 3 else self.lamp * self.dials[EXPOSURE] / 110

    def read(self):
        if (seen := (self.blur, self.gain)) not in self._pictures:
            blurred = cv2.GaussianBlur(self.scene, (0, 0), self.blur)
            self._pictures[seen] = cv2.convertScaleAbs(blurred, alpha=self.gain)
        self.frames += 1
        self._pictures[seen][0, 0] = self.frames % 256
        return True, self._pictures[seen]


@pytest.fixture(scope="module")
def scene():
    return np.ascontiguousarray(DrawnTable(shared=True).picture({})[::2, ::2])


@pytest.fixture
def webcam(scene, network, monkeypatch):
    def run(seconds, counting=()):
        worker.attention = Attention(frozenset(counting))
        for _ in range(seconds * 15):
            assert worker.look()
        return optics

    optics = Optics(scene)
    monkeypatch.setattr(sources, "WEBCAM_BACKEND", cv2.CAP_V4L2)
    monkeypatch.setattr(sources.cv2, "VideoCapture", lambda *_: optics)
    clock = lambda: optics.frames / 15  # noqa: E731
    worker = CameraWorker(lambda: UsbCamera(0), Watcher(network), lambda _: None, clock)
    optics.run, optics.close = run, worker._close_camera
    return optics


def is_held(webcam):
    return webcam.dials[AUTOFOCUS] == 0, webcam.dials[AUTO_EXPOSURE] == 1


def test_both_are_settled_on_the_pads_and_then_left_alone(webcam):
    assert is_held(webcam.run(12)) == (True, True)
    assert abs(webcam.dials[FOCUS] - ON_THE_PADS) <= 10
    assert webcam.dials[EXPOSURE] == 100  # 10 ms, which mains lamps do not flicker in
    turned = webcam.turned
    assert webcam.run(15).turned == turned


def test_when_the_lights_are_dimmed_it_settles_again_but_not_during_a_reveal(webcam):
    webcam.run(12).lamp = 0.3
    turned = webcam.turned
    assert webcam.run(12, counting={13}).turned == turned
    assert is_held(webcam.run(24)) == (True, True)
    assert webcam.dials[EXPOSURE] in (300, 400)


def test_a_reveal_in_the_middle_of_settling_gets_the_cameras_own_picture(webcam):
    assert is_held(webcam.run(3))[1]
    assert is_held(webcam.run(1, counting={13})) == (False, False)


def test_a_dial_that_does_harm_or_nothing_is_left_to_the_camera(webcam):
    webcam.stuck_lens, webcam.deaf_to = True, (EXPOSURE,)
    assert is_held(webcam.run(12)) == (False, False)


def test_the_next_program_finds_it_automatic(webcam):
    webcam.run(12).close()
    assert is_held(webcam) == (False, False)


def test_on_windows_the_exposure_is_left_to_the_camera_which_can_time_it_to_the_mains(
    webcam, monkeypatch
):
    monkeypatch.setattr(sources, "WEBCAM_BACKEND", cv2.CAP_DSHOW)
    monkeypatch.setattr(Optics, "gain", 0.9)
    webcam.dials[EXPOSURE] = -5  # as a power of two of a second
    dials = webcam.run(12).dials
    assert (dials[AUTOFOCUS], dials[AUTO_EXPOSURE], dials[EXPOSURE]) == (0, 1, -5)
