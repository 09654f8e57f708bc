"""picamera2 does not import off a Pi. This behaves as the source of version 0.3.38 does."""

from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np

MODULE_3 = (
    "AeEnable",
    "AwbEnable",
    "AeFlickerMode",
    "AeFlickerPeriod",
    "FrameDurationLimits",
    "AfMode",
    "LensPosition",
)


@dataclass
class Ribbon:
    """The camera on the end of the cable, and what has been done to it."""

    fault: object = None  # an exception to open with, "stalled" or "frozen"
    advertised: tuple = MODULE_3
    in_use: bool = False
    pending_job: bool = False
    config: dict = field(default_factory=dict)
    controls: dict = field(default_factory=dict)
    frames: int = 0

    @property
    def module(self):
        def opened(camera_num=0):
            return Picamera2(self)

        opened.global_camera_info = lambda: [{"Model": "imx708_wide", "Id": "/base/i2c/imx708@1a"}]
        return SimpleNamespace(Picamera2=opened)


class Picamera2:
    def __init__(self, ribbon):
        if isinstance(ribbon.fault, Exception):
            raise ribbon.fault
        if ribbon.in_use:
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self.ribbon, ribbon.in_use = ribbon, True
        self.camera_controls = dict.fromkeys(ribbon.advertised)

    def create_video_configuration(self, main, buffer_count=6, controls=(), queue=True, sensor=()):
        return {"main": main, "controls": dict(controls), "queue": queue, "sensor": dict(sensor)}

    def configure(self, config):
        self.ribbon.config = config
        self.set_controls(config["controls"])

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised")
        self.ribbon.controls |= controls

    def start(self):
        assert self.ribbon.config

    def capture_array(self, name="main", wait=None):
        if self.ribbon.fault == "stalled":
            assert isinstance(wait, float), "this would wait for ever"
            self.ribbon.pending_job = True
            raise TimeoutError
        self.ribbon.frames += self.ribbon.fault != "frozen"
        return np.full((72, 128, 3), self.ribbon.frames % 256, np.uint8)

    def cancel_all_and_flush(self):
        self.ribbon.pending_job = False

    def close(self):
        assert not self.ribbon.pending_job, "closing would wait behind the stalled capture"
        self.ribbon.in_use = False
