import time
from contextlib import closing

import numpy as np

from spoof_table.drivers.camera import viewfinder
from spoof_table.drivers.camera.viewfinder import Cameras, Viewfinder
from spoof_table.drivers.supervisor import DeviceError
from spoof_table.values.health import FaultKind


def test_on_a_mac_every_camera_shows_once_access_is_allowed(monkeypatch):
    class MacCamera:
        allowed = False

        def __init__(self):
            if not self.allowed:
                raise DeviceError(FaultKind.USB_CAMERA_MISSING, 0)

        def frame(self):
            return np.zeros((36, 64, 3), np.uint8)

        def close(self): ...

    def comes_to_show(*pictures):
        give_up_at = time.monotonic() + 30
        while tuple(map(bool, finder.pictures.copy().values())) != pictures:
            assert time.monotonic() < give_up_at
            time.sleep(0.01)

    monkeypatch.setattr(viewfinder, "RETRY_S", 0.01)
    with closing(Viewfinder()) as finder:
        finder.wanted = Cameras({"lid": MacCamera, "webcam": MacCamera}, live="lid")
        comes_to_show(False, False)
        MacCamera.allowed = True
        comes_to_show(True, True)
