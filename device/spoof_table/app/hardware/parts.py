"""The buttons, keypads and camera that the settings name, and any number pads."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from pathlib import Path

from spoof_table.app.loop import Loop
from spoof_table.drivers.camera.attached import Webcam, open_likeliest
from spoof_table.drivers.camera.pi_camera import PiCamera
from spoof_table.drivers.camera.sources import Camera, VideoFile
from spoof_table.drivers.camera.weights import load_network
from spoof_table.drivers.camera.worker import Attention, CameraWorker
from spoof_table.drivers.gpio import GpioSeats, pin_factory
from spoof_table.drivers.keypads.ports import usb_ports
from spoof_table.drivers.keypads.seats import SerialSeats
from spoof_table.drivers.number_pads import devices as pad_devices
from spoof_table.drivers.number_pads.seating import NumberPadSeating
from spoof_table.drivers.number_pads.seats import NumberPads
from spoof_table.drivers.supervisor import Supervisor
from spoof_table.settings.remembered import number_pad_seats
from spoof_table.settings.settings import CameraKind, CameraSettings, Settings
from spoof_table.store import corrected_pictures
from spoof_table.values.health import Fault, FaultKind, Finding, Health
from spoof_table.values.inputs import CameraReport, KeypadReport, Press
from spoof_table.words import faults, hardware
from spoof_table.words import pads as pad_words
from spoof_table.words import screen as words
from spoof_table.words.hardware import beside_working_keys
from spoof_vision.watching.watcher import KEEN_LOOK_S, Watcher


class Hardware:
    """Starts the drivers that the settings name, polls them, and says how they are doing."""

    def __init__(
        self, settings: Settings, loop: Loop, clock: Callable[[], float], folder: Path
    ) -> None:
        self._settings, self._loop, self._clock = settings, loop, clock
        self._keys = SeatKeys([*settings.pins, *settings.keypad_seats], loop.post)
        post = self._keys.hear_fitted
        self.buttons = Supervisor(
            lambda: GpioSeats(
                settings.pins,
                pin_factory(settings.pin_factory, settings.gpio_chip),
                post,
                clock,
                settings.debounce_ms,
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
        seats, remembered = loop.referee.seats, number_pad_seats(folder)
        self._pad_seating = NumberPadSeating(
            lambda: sorted(seats, key=self._keys.need_of_a_pad, reverse=True),
            remembered.read() or {},
            remembered.keep,
        )
        self.number_pads = Supervisor(
            lambda: NumberPads(self._pad_seating, loop.post),
            seats if settings.number_pads and pad_devices.can_be_read() else (),
            lambda _: None,  # most seats have no pad, and those that lose theirs are followed
        )
        self.camera_worker: CameraWorker | None = None
        camera = settings.camera
        if camera.kind is CameraKind.NONE:
            loop.post(CameraReport(Fault(FaultKind.NO_CAMERA)))
        else:
            watcher = Watcher(load_network(camera.weights))
            self.camera_worker = CameraWorker(camera_opener(camera), watcher, loop.post, clock)
            self.camera_worker.start()

    @property
    def seats_with_keys(self) -> set[int]:
        return set(filter(self._keys.at, self._loop.referee.seats))

    @property
    def prompt(self) -> str | None:
        of_keypads = self.keypads.driver.seating.prompt if self.keypads.driver else None
        return of_keypads or self._pad_seating.prompt(self._clock())

    @property
    def can_reseat(self) -> bool:
        pads = self.number_pads.driver
        return bool(self._settings.keypad_seats or (pads and pads.faults))

    def reseat(self) -> None:
        """Has every keypad and number pad ask for its seat again."""
        if self.keypads.driver:
            self.keypads.driver.seating.reseat()
        self._pad_seating.forget()
        self._pad_seating.ask(self._clock())

    def key_was_a_number_pads(self) -> bool:
        """Of a key that the window has just heard. A pad is a keyboard too, until it has a seat."""
        self._turn_number_pads(now := self._clock())
        return bool(self.number_pads.driver and self.number_pads.driver.is_echoing(now))

    def turn(self, now: float, lamps: Collection[int], attention: Attention) -> None:
        self.buttons.turn(now, lamps)
        self.keypads.turn(now, lamps)
        self._turn_number_pads(now)
        if self.camera_worker:
            self.camera_worker.attention = attention
            self.camera_worker.poll(now)

    def findings(self) -> Iterator[Finding]:
        yield from self._seat_findings()
        keypads = self.keypads.driver
        for port, reason in keypads.unusable_ports.items() if keypads else ():
            yield Finding(port, Health.NOTE, reason, hardware.UNUSABLE_PORT)
        if self._settings.number_pads and (finding := pad_devices.why_none_would_work()):
            yield finding
        yield from self._camera_findings()

    def troubles(self) -> Iterator[str]:
        if self.camera_worker and not self._loop.referee.camera_fault:
            yield from pad_words.flaws(self.camera_worker.flaws)

    def close(self) -> None:
        self.buttons.close()
        self.keypads.close()
        self.number_pads.close()
        if self.camera_worker:
            self.camera_worker.close()

    def _turn_number_pads(self, now: float) -> None:
        self.number_pads.turn(now, ())
        self._keys.follow_pads(self.number_pads.driver.faults if self.number_pads.driver else {})

    def _seat_findings(self) -> Iterator[Finding]:
        settings, referee = self._settings, self._loop.referee
        alike: dict[tuple[Health, str, str], list[int]] = {}
        for seat in referee.seats:
            if fault := referee.keypad_faults.get(seat):
                verdict = Health.BAD, faults.describe(fault), faults.remedy(fault)
            elif fault := next(filter(None, self._keys.at(seat)), None):
                detail = beside_working_keys(faults.describe(fault))
                verdict = Health.BAD, detail, faults.remedy(fault)
            elif self._keys.at(seat):
                verdict = Health.GOOD, "connected, and none stuck", ""
            elif settings.page_port:
                verdict = Health.NOTE, "none fitted, so players use their phones", ""
            else:
                verdict = (
                    Health.NOTE if settings.keyboard else Health.BAD,
                    "none fitted",
                    hardware.NO_KEYS,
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
        rate = self.camera_worker.frames_a_second
        if 0 < rate < 1 / KEEN_LOOK_S:
            yield Finding("Camera", Health.NOTE, hardware.sending(rate), hardware.SLOW_CAMERA)
        else:
            yield Finding("Camera", Health.GOOD, hardware.sending(rate))
        if not set_up:
            yield Finding("Pads", Health.NOTE, "not measured yet", hardware.MEASURE_PADS)
            return
        if set_up.mirrored:
            yield Finding("Picture", Health.NOTE, pad_words.MIRRORED)
        if any(pad.flickers for pad in set_up.pads):
            yield Finding("Light", Health.BAD, pad_words.TOO_MUCH_FLICKER, hardware.FLICKER)
            return
        if set_up.flicker:
            yield Finding("Light", Health.NOTE, pad_words.flicker(set_up.flicker), hardware.FLICKER)
        if not any(pad.outline or pad.flaw for pad in set_up.pads):  # seats' or shared: who knows?
            yield Finding("Pads", Health.BAD, "none is in view", hardware.AIM_THE_CAMERA)
            return
        if good := [pad.seat for pad in set_up.pads if not pad.advice]:
            yield Finding(pad_words.named(good), Health.GOOD, "in view, sharp and free of glare")
        for pad in set_up.pads:
            if pad.problem:
                wrong, remedy = pad.problem
                name = pad_words.named([pad.seat])
                yield Finding(name, Health.BAD, wrong.lower(), words.sentence(remedy))


def camera_opener(camera: CameraSettings) -> Callable[[], Camera]:
    if camera.kind is CameraKind.VIDEO and camera.file:
        return partial(VideoFile, camera.file)
    if camera.kind is CameraKind.USB:
        return Webcam(camera.device).open
    if camera.kind is CameraKind.AUTO:
        return partial(open_likeliest, camera.height_mm)
    return partial(PiCamera, int(camera.device), camera.height_mm)


def corrections_folder(settings: Settings, data: Path) -> Path:
    return settings.camera.corrections_folder or data / corrected_pictures.FOLDER_NAME


class SeatKeys:
    """Makes one report for each seat, from those of its fitted keys and its number pad."""

    def __init__(
        self, fitted: Collection[int], post: Callable[[Press | KeypadReport], None]
    ) -> None:
        """`fitted` are the seats whose buttons or keypad the settings name."""
        self._post = post
        self._fitted: dict[int, Fault | None] = dict.fromkeys(fitted)
        self._pads: Mapping[int, Fault | None] = {}

    def hear_fitted(self, news: Press | KeypadReport) -> None:
        if isinstance(news, KeypadReport):
            self._fitted[news.seat] = news.fault
            news = KeypadReport(news.seat, self._fault(news.seat))
        self._post(news)

    def follow_pads(self, faults: Mapping[int, Fault | None]) -> None:
        """Of each seat that has a number pad."""
        before, self._pads = self._pads, faults
        for seat in {seat for seat, _ in before.items() ^ faults.items()}:
            self._post(KeypadReport(seat, self._fault(seat)))

    def at(self, seat: int) -> list[Fault | None]:
        """How each set of keys at this seat is."""
        return [faults[seat] for faults in (self._fitted, self._pads) if seat in faults]

    def need_of_a_pad(self, seat: int) -> int:
        """Highest for a seat whose keys have failed, and lowest for one whose keys work."""
        return 2 if self._fault(seat) else 0 if self.at(seat) else 1

    def _fault(self, seat: int) -> Fault | None:
        faults = self.at(seat)
        return faults[0] if faults and all(faults) else None
