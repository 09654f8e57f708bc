import sys
import threading

import cv2
import numpy as np
import pytest

from fake_picamera2 import MODULE_3, Ribbon
from spoof_table.drivers.camera.sources import PiCamera, UsbCamera, VideoFile
from spoof_table.drivers.camera.worker import Attention, CameraWorker
from spoof_table.drivers.errors import DeviceError
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport
from spoof_table.words import faults
from spoof_vision.draw.overhead import Overhead
from spoof_vision.draw.punter import Punter
from spoof_vision.reading import Sighting
from spoof_vision.setup_view import SetUp
from spoof_vision.watcher import Watcher


@pytest.fixture
def ribbon(monkeypatch):
    ribbon = Ribbon()
    monkeypatch.setitem(sys.modules, "picamera2", ribbon.module)
    return ribbon


class Rig:
    def __init__(self, network, open_camera=lambda: PiCamera(0, 600)):
        self.now, self.heard = 0.0, []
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


def test_the_pi_camera_sees_the_whole_field_in_focus_without_flicker_or_stale_frames(ribbon):
    PiCamera(0, 500)
    assert ribbon.config["sensor"] == {"output_size": (2304, 1296)}
    assert ribbon.config["main"] == {"size": (2304, 1296), "format": "RGB888"}
    assert not ribbon.config["queue"]
    assert (ribbon.controls["AfMode"], ribbon.controls["LensPosition"]) == (0, 2)
    assert (ribbon.controls["AeFlickerMode"], ribbon.controls["AeFlickerPeriod"]) == (1, 10_000)


def test_a_fixed_focus_camera_works_too(ribbon):
    ribbon.advertised = MODULE_3[:-2]
    assert PiCamera(0, 600).frame().ndim == 3


def test_exposure_is_held_for_a_reveal_and_no_longer(ribbon, network):
    rig = Rig(network)
    for counting, automatic in (({1}, False), (set(), True)):
        rig.camera_worker.attention = Attention(frozenset(counting))
        rig.run(0.2)
        assert ribbon.controls["AeEnable"] is automatic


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
    assert said in rig.run(1.9)[0]
    assert None not in rig.run(5)
    ribbon.fault = None
    assert rig.run(0.2)[-1] is None


@pytest.mark.parametrize("fault", [IndexError("up to 0.3.36"), RuntimeError("since")])
def test_a_missing_camera_is_taken_up_when_it_arrives(ribbon, network, fault):
    ribbon.fault, rig = fault, Rig(network)
    assert rig.run(1) == ["the camera is missing, or another program has it"]
    ribbon.fault = None
    assert rig.run(0.2)[-1] is None


def test_a_busy_camera_is_reported(ribbon, network):
    ribbon.in_use = True
    assert "another program" in Rig(network).run(0.1)[0]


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
