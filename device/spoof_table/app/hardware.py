"""The buttons, keypads and camera that the settings name."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from spoof_table.app.loop import Loop
from spoof_table.drivers.camera.attached import Webcam
from spoof_table.drivers.camera.sources import Camera, PiCamera, VideoFile
from spoof_table.drivers.camera.weights import load_network
from spoof_table.drivers.camera.worker import Attention, CameraWorker
from spoof_table.drivers.gpio import GpioSeats, pin_factory
from spoof_table.drivers.keypads import SerialSeats, usb_ports
from spoof_table.drivers.supervisor import Supervisor
from spoof_table.settings.settings import CameraKind, CameraSettings, Settings
from spoof_table.values.health import Fault, FaultKind, Finding, Health
from spoof_table.values.inputs import CameraReport
from spoof_table.words import faults, remedies
from spoof_table.words import pads as pad_words
from spoof_table.words import screen as words
from spoof_vision.watcher import Watcher


class Hardware:
    """Starts the drivers that the settings name, polls them, and says how they are doing."""

    def __init__(self, settings: Settings, loop: Loop, clock: Callable[[], float]) -> None:
        self._settings, self._loop, post = settings, loop, loop.post
        self.buttons = Supervisor(
            lambda: GpioSeats(
                settings.pins, pin_factory(settings.pin_factory), post, clock, settings.debounce_ms
            ),
            settings.pins,
            post,
        )
        self.keypads = Supervisor(
            lambda: SerialSeats(
                settings.keypad_seats, post, clock, lambda: settings.ports or usb_ports()
            ),
            settings.keypad_seats,
            post,
        )
        self.camera_worker: CameraWorker | None = None
        camera = settings.camera
        if camera.kind is CameraKind.NONE:
            post(CameraReport(Fault(FaultKind.NO_CAMERA)))
        else:
            watcher = Watcher(load_network(camera.weights))
            self.camera_worker = CameraWorker(camera_opener(camera), watcher, post, clock)
            self.camera_worker.start()

    @property
    def prompt(self) -> str | None:
        return self.keypads.driver.prompt if self.keypads.driver else None

    def turn(self, now: float, lamps: Collection[int], attention: Attention) -> None:
        self.buttons.turn(now, lamps)
        self.keypads.turn(now, lamps)
        if self.camera_worker:
            self.camera_worker.attention = attention
            self.camera_worker.poll(now)

    def findings(self) -> Iterator[Finding]:
        yield from self._seat_findings()
        for unusable in self.keypads.driver.unusable_ports if self.keypads.driver else ():
            yield Finding(unusable.port, Health.NOTE, unusable.reason, remedies.UNUSABLE_PORT)
        yield from self._camera_findings()

    def troubles(self) -> Iterator[str]:
        if self.camera_worker and not self._loop.referee.camera_fault:
            yield from pad_words.flaws(self.camera_worker.flaws)

    def close(self) -> None:
        self.buttons.close()
        self.keypads.close()
        if self.camera_worker:
            self.camera_worker.close()

    def _seat_findings(self) -> Iterator[Finding]:
        settings, referee = self._settings, self._loop.referee
        alike: dict[tuple[Health, str, str], list[int]] = {}
        for seat in referee.seats:
            if fault := referee.keypad_faults.get(seat):
                verdict = Health.BAD, faults.describe(fault), faults.remedy(fault)
            elif seat in settings.pins or seat in settings.keypad_seats:
                verdict = Health.GOOD, "connected, and none stuck", ""
            elif settings.page_port:
                verdict = Health.NOTE, "none fitted, so players use their phones", ""
            else:
                verdict = (
                    Health.NOTE if settings.keyboard else Health.BAD,
                    "none fitted",
                    remedies.NO_KEYS,
                )
            alike.setdefault(verdict, []).append(seat)
        for verdict, seats in alike.items():
            yield Finding(f"Keys {', '.join(map(str, seats))}", *verdict)

    def _camera_findings(self) -> Iterator[Finding]:
        referee, set_up = self._loop.referee, self._loop.set_up
        if not self.camera_worker:
            yield Finding("Camera", Health.NOTE, "none is in use, so hands are keyed")
            return
        if fault := referee.camera_fault:
            yield Finding("Camera", Health.BAD, faults.describe(fault), faults.remedy(fault))
            return
        yield Finding("Camera", Health.GOOD, "sending pictures")
        if not set_up:
            yield Finding("Pads", Health.NOTE, "not measured yet", remedies.MEASURE_PADS)
            return
        if set_up.mirrored:
            yield Finding("Picture", Health.NOTE, pad_words.MIRRORED)
        if good := [str(pad.seat) for pad in set_up.pads if not pad.advice]:
            yield Finding(
                f"Pads {', '.join(good)}", Health.GOOD, "in view, sharp and free of glare"
            )
        for pad in set_up.pads:
            if pad.problem:
                wrong, remedy = pad.problem
                yield Finding(f"Pad {pad.seat}", Health.BAD, wrong.lower(), words.sentence(remedy))


def camera_opener(camera: CameraSettings) -> Callable[[], Camera]:
    if camera.kind is CameraKind.VIDEO and camera.file:
        return partial(VideoFile, camera.file)
    if camera.kind is CameraKind.USB:
        return Webcam(camera.device).open
    return partial(PiCamera, int(camera.device), camera.height_mm)
