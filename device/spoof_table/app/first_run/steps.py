"""The steps that come before the table starts: what each shows, and what its answer changes."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from pathlib import Path

from spoof_table.app.first_run import printing
from spoof_table.app.first_run.aiming import aim_page
from spoof_table.app.hardware.discovery import naming
from spoof_table.app.hardware.parts import camera_opener
from spoof_table.drivers.camera.attached import AttachedCamera, attached_cameras, likeliest
from spoof_table.drivers.camera.sources import Camera
from spoof_table.drivers.camera.viewfinder import Cameras, Viewfinder
from spoof_table.drivers.system_health import is_a_pi
from spoof_table.rules.house import MAX_PLAYERS, MIN_PLAYERS
from spoof_table.settings.settings import CameraKind, CameraSettings, Settings
from spoof_table.values.first_run import Caption, FirstRunPage, FirstRunStep, Option, Way
from spoof_table.words import first_run as words
from spoof_vision.reading import SHARED_PAD

_A_PAD_EACH, _SHARED, _HAVE_THEM = 1, 2, 3


class Steps:
    """Asks for what the settings leave open. Each choice is in `camera` or `seats` at once."""

    def __init__(
        self, settings: Settings, folder: Path, viewfinder: Viewfinder, *, ask_for_seats: bool
    ) -> None:
        self.seats, self._as_given = settings.seats, settings.camera
        self._folder, self._viewfinder, self._ask_for_seats = folder, viewfinder, ask_for_seats
        self._left_open = settings.camera.kind is CameraKind.AUTO
        named = not self._left_open and settings.camera.kind is not CameraKind.NONE
        self.way = Way.OVERHEAD if named else Way.PHONES
        self._attached: list[AttachedCamera] = []
        self._chosen: AttachedCamera | None = None
        self._pads, self._print_trouble = _A_PAD_EACH, ""
        self._pdf: Path | None = None  # while they are printing it
        self.step = self.steps[0]

    @property
    def steps(self) -> tuple[FirstRunStep, ...]:
        filmed = self.way is not Way.PHONES
        asked = {
            FirstRunStep.WAY: self._left_open,
            FirstRunStep.CAMERA: self._left_open and filmed,
            FirstRunStep.SEATS: self._ask_for_seats and self.way is Way.OVERHEAD,
            FirstRunStep.JOIN: True,
        }
        return tuple(step for step in FirstRunStep if asked.get(step, filmed))

    @property
    def camera(self) -> CameraSettings:
        if self.way is Way.PHONES:
            return replace(self._as_given, kind=CameraKind.NONE)
        return naming(self._chosen, self._as_given) if self._chosen else self._as_given

    def follow(self, attached: list[AttachedCamera]) -> None:
        """A camera that has just been plugged in is taken to be the one that they mean."""
        if self.step is not FirstRunStep.CAMERA:
            return
        known = {camera.device for camera in self._attached}
        new = [camera for camera in attached if camera.device not in known]
        self._attached = attached
        if new or self._chosen not in attached:
            self._chosen = self._likeliest(new or attached)

    def choose(self, number: int) -> None:
        """One of the page's choices."""
        match self.step:
            case FirstRunStep.WAY:
                self.way = Way(number)
                self._pads = _SHARED if self.way is Way.LID else _A_PAD_EACH
            case FirstRunStep.CAMERA:
                self._chosen = self._attached[number - 1]
            case FirstRunStep.SEATS:
                self.seats = number
            case FirstRunStep.PADS:
                self._pads, self._print_trouble = number, ""

    def go_on(self) -> None:
        if self.step is FirstRunStep.PADS and self._pads != _HAVE_THEM and not self._pdf:
            self._print()
        elif self.step is FirstRunStep.CAMERA and not self._chosen:
            self.way, self.step = Way.PHONES, FirstRunStep.JOIN
        else:
            self._move(1)
            if self.step is FirstRunStep.CAMERA:
                self._attached = []
                self.follow(attached_cameras())

    def go_back(self) -> None:
        if self._pdf:
            self._pdf = None
        elif self.step is not self.steps[0]:
            self._move(-1)

    def page(self) -> FirstRunPage:
        """It also points the viewfinder at what the page needs."""
        self._viewfinder.wanted = self._wanted()
        can_go_back = bool(self._pdf) or self.step is not self.steps[0]
        page = FirstRunPage(self.step, self.steps, "", "", words.NEXT, can_go_back)
        match self.step:
            case FirstRunStep.WAY:
                return self._way_page(page)
            case FirstRunStep.CAMERA:
                return self._camera_page(page)
            case FirstRunStep.SEATS:
                return self._seats_page(page)
            case FirstRunStep.PADS:
                return self._print_page(page, self._pdf) if self._pdf else self._pads_page(page)
            case _:
                seen = self._viewfinder.pictures.get(self.camera)
                waiting = self._why_no_picture(self.camera)
                return aim_page(page, self.way, seen, waiting, shared=self._pads == _SHARED)

    def _move(self, by: int) -> None:
        self.step, self._pdf = self.steps[self.steps.index(self.step) + by], None

    def _likeliest(self, cameras: list[AttachedCamera]) -> AttachedCamera | None:
        if self.way is Way.LID or not cameras:
            return max(cameras, key=lambda camera: camera.built_in, default=None)
        return likeliest(cameras)

    def _cameras(self) -> list[CameraSettings]:
        return [naming(camera, self._as_given) for camera in self._attached]

    def _pad_numbers(self, which: int) -> tuple[int, ...]:
        shared = which == _SHARED or self.way is Way.LID
        return (SHARED_PAD,) if shared else tuple(range(1, self.seats + 1))

    def _print(self) -> None:
        file = printing.pdf_file(self._folder)
        try:
            printing.open_to_print(self._pad_numbers(self._pads), file)
        except OSError as error:
            self._print_trouble = words.not_saved(file, error)
        else:
            self._pdf = file

    def _wanted(self) -> Cameras:
        if self.step is FirstRunStep.WAY:  # so nobody is asked to allow a camera that is not used
            return Cameras()
        listed = self._cameras() if self.step is FirstRunStep.CAMERA else [self.camera]
        cameras: dict[Hashable, Callable[[], Camera]] = {
            camera: camera_opener(camera)
            for camera in sorted(listed, key=lambda camera: camera != self.camera)
        }
        pads = self._pad_numbers(self._pads) if self.step is FirstRunStep.AIM else ()
        return Cameras(cameras, self.camera, pads)

    def _why_no_picture(self, camera: CameraSettings) -> str:
        if camera not in self._viewfinder.pictures:
            return words.NO_PICTURE_YET
        return "" if self._viewfinder.pictures[camera] else words.WILL_NOT_OPEN

    def _way_page(self, page: FirstRunPage) -> FirstRunPage:
        ways = [way for way in Way if not (way is Way.LID and is_a_pi())]
        return replace(
            page,
            title=words.WHICH_WAY,
            detail=words.WHICH_WAY_HINT,
            choices=tuple(Option(way, *words.WAYS[way], way) for way in ways),
            chosen=self.way,
        )

    def _camera_page(self, page: FirstRunPage) -> FirstRunPage:
        if not self._chosen:
            page = replace(page, title=words.NO_CAMERA_FOUND, detail=words.NO_CAMERA_FOUND_HINT)
            return replace(page, picture=self.way, onward=words.DO_WITHOUT)
        pictures = self._viewfinder.pictures
        cameras = zip(self._attached, self._cameras(), strict=True)
        return replace(
            page,
            title=words.WHICH_CAMERA,
            detail=words.WHICH_CAMERA_HINT,
            choices=tuple(
                Option(number, found.name, self._why_no_picture(camera), pictures.get(camera))
                for number, (found, camera) in enumerate(cameras, 1)
            ),
            chosen=self._attached.index(self._chosen) + 1,
        )

    def _seats_page(self, page: FirstRunPage) -> FirstRunPage:
        return replace(
            page,
            title=words.HOW_MANY_SEATS,
            detail=words.HOW_MANY_SEATS_HINT,
            choices=tuple(map(Option, range(MIN_PLAYERS, MAX_PLAYERS + 1))),
            chosen=self.seats,
        )

    def _pads_page(self, page: FirstRunPage) -> FirstRunPage:
        each, shared = (printing.picture_of(self._pad_numbers(n)) for n in (_A_PAD_EACH, _SHARED))
        return replace(
            page,
            title=words.WHICH_PADS,
            detail=self._print_trouble or words.WHICH_PADS_HINT,
            onward=words.NEXT if self._pads == _HAVE_THEM else words.OPEN_THE_PDF,
            choices=(
                Option(_A_PAD_EACH, words.A_PAD_EACH, words.a_pad_each_note(self.seats), each),
                Option(_SHARED, words.SHARED_PAD, words.SHARED_PAD_NOTE, shared),
                Option(_HAVE_THEM, words.HAVE_PADS, words.HAVE_PADS_NOTE),
            )[self.way is Way.LID :],
            chosen=self._pads,
        )

    def _print_page(self, page: FirstRunPage, pdf: Path) -> FirstRunPage:
        return replace(
            page,
            title=words.PRINT_IT if self._pads == _SHARED else words.PRINT_THEM,
            detail=words.saved_as(pdf),
            onward=words.PRINTED,
            picture=printing.picture_of(self._pad_numbers(self._pads)),
            lines=tuple(map(Caption, words.HOW_TO_PRINT)),
        )
