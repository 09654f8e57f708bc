import pytest
from cv2_enumerate_cameras import CameraInfo

from spoof_table.drivers.camera import attached
from spoof_table.drivers.camera.attached import Webcam, attached_cameras, likeliest
from spoof_table.drivers.supervisor import DeviceError

LID, C920 = ("Integrated  Camera", 0x5986, 0x2113), ("HD Pro Webcam C920", 0x046D, 0x082D)


@pytest.fixture
def plugged(monkeypatch):
    """Webcams by number. Opening one gives its number."""
    plugged = {}

    def listed(backend):
        return [CameraInfo(n, name, "", *usb, backend) for n, (name, *usb) in plugged.items()]

    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", listed)
    monkeypatch.setattr(attached, "UsbCamera", lambda number: number)
    return plugged


def test_webcams_are_listed_by_name_and_twins_told_apart(plugged):
    plugged |= {4: C920, 0: LID, 2: C920}
    assert [(camera.number, camera.device) for camera in attached_cameras()] == [
        (0, "Integrated Camera (5986:2113)"),
        (2, "HD Pro Webcam C920 (046d:082d)"),
        (4, "HD Pro Webcam C920 (046d:082d) #2"),
    ]


@pytest.mark.parametrize("device", [2, "/dev/video2", "HD Pro Webcam C920 (046d:082d)"])
def test_a_webcam_is_found_under_a_new_number_and_no_other_takes_its_place(plugged, device):
    plugged |= {0: LID, 2: C920}
    webcam = Webcam(device)
    assert webcam.open() == 2
    plugged[2] = plugged.pop(0)
    with pytest.raises(DeviceError, match="C920"):
        webcam.open()
    plugged[3] = C920
    assert webcam.open() == 3


@pytest.mark.parametrize(
    "others",
    [
        [("FaceTime HD Camera (Built-in)", 0x05AC, 0x8514)],
        [("MacBook Air Camera", None, None), ("Ann's iPhone Camera", None, None)],
        [LID],
    ],
)
def test_a_webcam_is_likelier_than_a_lid_that_is_listed_after_it(plugged, others):
    plugged |= dict(enumerate([C920, *others], 50))
    assert likeliest(attached_cameras()).name == C920[0]
