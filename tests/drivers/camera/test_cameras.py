import gc
import threading
from contextlib import closing

import cv2
import numpy as np
import psutil
import pytest

from spoof_table.drivers.camera import pi_camera
from spoof_table.drivers.camera.pi_camera import PiCamera
from spoof_table.drivers.camera.sources import UsbCamera, VideoFile
from spoof_table.drivers.camera.worker import Attention, CameraWorker
from spoof_table.drivers.supervisor import DeviceError
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport
from spoof_table.words import faults
from spoof_vision.draw.overhead import Overhead
from spoof_vision.draw.punter import Punter
from spoof_vision.reading import Sighting
from spoof_vision.set_up.view import SetUp
from spoof_vision.watching.watcher import Watcher
from tests.support.libcamera_stand_in import MODULE_1, MODULE_2, MODULE_3, plugged_in


@pytest.fixture
def ribbon(monkeypatch):
    """The real picamera2, over a stand-in for libcamera."""
    monkeypatch.setattr(pi_camera, "WAIT_S", 0.3)
    monkeypatch.setattr(pi_camera, "FIRST_WAIT_S", 0.3)
    with plugged_in() as ribbon:
        yield ribbon
        while RIGS:
            RIGS.pop().camera_worker._close_camera()


RIGS = []


class Rig:
    def __init__(self, network, open_camera=lambda: PiCamera(0, 600)):
        self.now, self.heard = 0.0, []
        RIGS.append(self)
        self.camera_worker = CameraWorker(
            open_camera, Watcher(network), self.heard.append, lambda: self.now
        )

    def run(self, seconds):
        for _ in range(round(seconds * 15)):
            self.now += 1 / 15
            self.camera_worker.look()
            self.camera_worker.poll(self.now)
        return [
            news.fault and faults.describe(news.fault)
            for news in self.heard
            if isinstance(news, CameraReport)
        ]


@pytest.mark.parametrize(
    ("sensor", "field", "picture"),
    [
        (MODULE_1, (2592, 1944), (2304, 1728)),
        (MODULE_2, (3280, 2464), (2304, 1730)),
        (MODULE_3, (4608, 2592), (2304, 1296)),
    ],
    ids=["1", "2", "3"],
)
def test_each_camera_module_sees_its_whole_field_fast_enough(sensor, field, picture):
    with plugged_in(sensor) as ribbon, closing(PiCamera(0, 600)) as camera:
        assert camera.frame().shape == (*picture[::-1], 3)
        assert ribbon.mode.crop == (0, 0, *field)
        assert ribbon.mode.fps >= 15


def test_the_pi_camera_is_in_focus_without_flicker(ribbon):
    with closing(PiCamera(0, 500)):
        assert (ribbon.told["AfMode"], ribbon.told["LensPosition"]) == (0, 2)
        assert (ribbon.told["AeFlickerMode"], ribbon.told["AeFlickerPeriod"]) == (1, 10_000)


@pytest.mark.parametrize("fault", ["missing", "busy"])
def test_trying_again_and_again_costs_no_descriptors(ribbon, fault):
    ribbon.fault = fault
    gc.collect()
    before = psutil.Process().num_fds()
    for _ in range(50):
        with pytest.raises(DeviceError, match="missing"):
            PiCamera(0, 600)
    assert psutil.Process().num_fds() <= before


def test_exposure_is_held_for_a_reveal_and_no_longer(ribbon, network):
    rig = Rig(network)
    for counting, automatic in (({1}, False), (set(), True)):
        rig.camera_worker.attention = Attention(frozenset(counting))
        rig.run(0.4)
        assert ribbon.told["AeEnable"] is automatic


@pytest.mark.parametrize(
    ("fault", "said"),
    [("stalled", "stalled"), ("frozen", "frozen")],
)
def test_a_failing_camera_is_noticed_within_two_seconds_and_taken_back(
    ribbon, network, fault, said
):
    rig = Rig(network)
    assert rig.run(1) == []
    ribbon.fault = fault
    assert said in rig.run(0.3 if fault == "stalled" else 1.9)[0]
    assert None not in rig.run(0.2 if fault == "stalled" else 0.1)
    ribbon.fault = None
    assert rig.run(0.2)[-1] is None


@pytest.mark.parametrize("fault", ["missing", "busy"])
def test_a_missing_or_busy_camera_is_taken_up_when_it_arrives(ribbon, network, fault):
    ribbon.fault, rig = fault, Rig(network)
    assert rig.run(1) == ["the camera is missing, or another program has it"]
    ribbon.fault = None
    assert rig.run(0.2)[-1] is None


def test_a_library_broken_by_an_upgrade_is_named(tmp_path, monkeypatch, network):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    assert "numpy.dtype size changed" in Rig(network).run(0.1)[0]


def test_a_camera_that_hangs_its_thread_is_noticed_by_the_loop(ribbon, network, monkeypatch):
    rig, hung, release = Rig(network), threading.Event(), threading.Event()
    rig.run(1)
    monkeypatch.setattr(PiCamera, "frame", lambda _: hung.set() or release.wait())
    rig.camera_worker.start()
    assert hung.wait(30)
    rig.camera_worker.poll(rig.now + 1.9)
    release.set()
    rig.camera_worker.close()
    assert rig.heard == [CameraReport(Fault(FaultKind.CAMERA_STALLED))]


def test_a_bug_on_the_cameras_thread_is_logged_and_the_driver_restarted(
    ribbon, network, monkeypatch, caplog
):
    rig = Rig(network)
    with monkeypatch.context() as patch:
        patch.setattr(PiCamera, "frame", lambda _: 1 / 0)
        assert rig.run(1) == ["the camera has gone wrong"]
    assert caplog.text.count("ZeroDivisionError") == 1
    assert rig.run(0.2)[-1] is None


def test_a_missing_usb_camera_is_one_clear_error(tmp_path, capfd):
    with pytest.raises(DeviceError, match="is missing"):
        UsbCamera(str(tmp_path / "video9"))
    assert not capfd.readouterr().err


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path, dice = tmp_path_factory.mktemp("film") / "table.avi", np.random.default_rng(1)
    punter = Punter(dice, 2, 2)
    frame = Overhead(dice, 4).frame(punter.things(punter.showing(dice, 2), 1, 1))
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, frame.shape[1::-1])
    for _ in range(5):
        writer.write(frame)
    writer.release()
    return path


def test_a_recording_works_as_a_camera_and_goes_round(recording, network):
    rig = Rig(network, lambda: VideoFile(recording))
    rig.camera_worker.attention = Attention(counting=frozenset({2}), setting_up=frozenset({1, 2}))
    assert rig.run(0.8) == []
    counts = [(s.seat, s.reading.coins) for s in rig.heard if isinstance(s, Sighting) and s.steady]
    assert counts == [(2, 2)]
    assert any(isinstance(news, SetUp) for news in rig.heard)


def test_a_usb_camera_that_stops_says_so(recording):
    camera = UsbCamera(str(recording))  # OpenCV reads a file through the same calls
    assert all(camera.frame().shape == (1296, 2304, 3) for _ in range(5))
    with pytest.raises(DeviceError, match="has stopped"):
        camera.frame()


@pytest.mark.parametrize(("content", "said"), [(None, "no video file"), (b"words", "not a video")])
def test_a_bad_recording_is_named(tmp_path, content, said):
    if content:
        (tmp_path / "a.mp4").write_bytes(content)
    with pytest.raises(DeviceError, match=said):
        VideoFile(tmp_path / "a.mp4")
