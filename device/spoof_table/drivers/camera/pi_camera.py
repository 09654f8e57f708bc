"""A camera on the Pi's ribbon cable, through picamera2."""

import os
from contextlib import suppress
from typing import Any

from spoof_table.drivers.camera.settling import Measure
from spoof_table.drivers.camera.sources import FRAMES_A_SECOND
from spoof_table.drivers.supervisor import DeviceError
from spoof_table.values.health import FaultKind
from spoof_vision.arrays import Picture

_WIDEST_PX = 2304
WAIT_S, FIRST_WAIT_S = 1.0, 3.0
_ENOUGH_PX = 2000  # across; a larger mode than the first with this many only costs power
_WHOLE_FIELD = 0.98
_MAINS_FLICKER_US = 10_000
_MANUAL = 0  # libcamera's AfModeEnum.Manual
_FLICKER_MANUAL = 1  # and its AeFlickerModeEnum.Manual


class PiCamera:
    """It is focused by its height, and its exposure is held for each reveal."""

    has_noise = True

    def __init__(self, number: int, height_mm: int) -> None:
        if number not in self.attached():
            raise DeviceError(FaultKind.CAMERA_MISSING)
        self._camera, self._held = _open(number), False
        try:
            self._start(height_mm)
        except Exception as error:
            self.close()
            raise DeviceError(FaultKind.CAMERA_WILL_NOT_START, detail=error) from error

    @staticmethod
    def attached() -> dict[int, str]:
        """The model of each, by its number. libcamera lists webcams too, and they are left out."""
        cameras = enumerate(_picamera2().global_camera_info())
        return {number: info["Model"] for number, info in cameras if "/usb" not in info["Id"]}

    def frame(self) -> Picture:
        return self._capture(WAIT_S)

    def adjust(self, measure: Measure, *, counting: bool) -> None:
        if counting != self._held:
            self._held, automatic = counting, not counting
            self._camera.set_controls(self._supported(AeEnable=automatic, AwbEnable=automatic))

    def close(self) -> None:
        with suppress(Exception):  # a camera that has failed can fail again on the way out
            self._camera.cancel_all_and_flush()
        with suppress(Exception):
            self._camera.close()

    def _start(self, height_mm: int) -> None:
        mode = _best_mode(self._camera.sensor_modes)
        width, height = mode["size"]
        scale = min(1, _WIDEST_PX / width)
        controls = self._supported(
            FrameDurationLimits=(1_000_000 // FRAMES_A_SECOND,) * 2,
            AfMode=_MANUAL,
            LensPosition=1000 / height_mm,  # dioptres
            AeFlickerMode=_FLICKER_MANUAL,
            AeFlickerPeriod=_MAINS_FLICKER_US,
        )
        self._camera.configure(
            self._camera.create_video_configuration(
                # In the mode's own shape, or it is cropped to fit. RGB888 arrives as BGR.
                main={"size": (round(width * scale), round(height * scale)), "format": "RGB888"},
                raw=None,
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                controls=controls,
                buffer_count=3,
                queue=False,  # never a frame from before it was asked for
            )
        )
        self._camera.start()
        self._capture(FIRST_WAIT_S)

    def _capture(self, wait_s: float) -> Picture:
        try:
            frame: Picture = self._camera.capture_array("main", wait=wait_s)
        except TimeoutError as error:
            raise DeviceError(FaultKind.CAMERA_STALLED) from error
        return frame

    def _supported(self, **controls: Any) -> dict[str, Any]:
        # A fixed-focus camera has no lens to move, and picamera2 raises if it is told to.
        return {name: v for name, v in controls.items() if name in self._camera.camera_controls}


def _best_mode(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """Of those that are fast enough and see the whole field, the smallest with enough pixels."""

    def field(mode: dict[str, Any]) -> float:
        return float(mode["crop_limits"][2] * mode["crop_limits"][3])

    fast = [mode for mode in modes if mode["fps"] >= FRAMES_A_SECOND] or modes
    whole = [mode for mode in fast if field(mode) >= _WHOLE_FIELD * max(map(field, fast))]
    return max(whole, key=lambda m: (min(m["size"][0], _ENOUGH_PX), -m["size"][0], m["bit_depth"]))


def _open(number: int) -> Any:
    kind = _picamera2()
    camera = kind.__new__(kind)  # so that it is still to hand if it fails half made
    try:
        camera.__init__(number)
    except (IndexError, RuntimeError) as error:
        # picamera2 leaves its pipe open, which would use up every descriptor within the hour.
        if not camera.is_open and not camera.notifymeread.closed:
            camera.notifymeread.close()
            os.close(camera.notifyme_w)
        raise DeviceError(FaultKind.CAMERA_MISSING) from error
    return camera


def _picamera2() -> Any:
    try:
        from picamera2 import Picamera2
    except ModuleNotFoundError as error:
        raise DeviceError(FaultKind.CAMERA_LIBRARY_MISSING, detail=error) from error
    except Exception as error:  # a NumPy that it was not built for gives a ValueError
        raise DeviceError(FaultKind.CAMERA_LIBRARY_BROKEN, detail=error) from error
    return Picamera2
