"""The steps that come before the table starts: what each shows, and what its answer changes."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from pathlib import Path

from spoof_table.app.first_run import printing
from spoof_table.app.hardware.discovery import naming
from spoof_table.app.hardware.parts import camera_opener
from spoof_table.drivers.camera.attached import AttachedCamera, likeliest
from spoof_table.drivers.camera.sources import Camera
from spoof_table.drivers.camera.viewfinder import Cameras, Viewfinder
from spoof_table.rules.house import MAX_PLAYERS, MIN_PLAYERS
from spoof_table.settings.settings import CameraKind, CameraSettings, Settings
from spoof_table.values.first_run import Caption, FirstRunPage, FirstRunStep, Option
from spoof_table.words import first_run as words
from spoof_table.words import pads as pad_words
from spoof_vision.reading import SHARED_PAD

_A_PAD_EACH, _SHARED, _HAVE_THEM = 1, 2, 3


class Steps:
    """Asks for what the settings leave open. Each choice is in `camera` or `seats` at once."""

    def __init__(
        self, settings: Settings, folder: Path, viewfinder: Viewfinder, *, ask_for_seats: bool
    ) -> None:
        self.camera, self.seats = settings.camera, settings.seats
        self._folder, self._viewfinder = folder, viewfinder
        self._as_given = settings.camera
        self._no_camera = replace(settings.camera, kind=CameraKind.NONE)
        self._asked = {
            FirstRunStep.CAMERA: settings.camera.kind is CameraKind.AUTO,
            FirstRunStep.SEATS: ask_for_seats,
        }
        self._attached: list[AttachedCamera] = []
        self._pads, self._print_trouble = _A_PAD_EACH, ""
        self._pdf: Path | None = None  # while they are printing it
        if self._asked[FirstRunStep.CAMERA]:
            self.camera = self._no_camera
        self.step = self.steps[0]

    @property
    def steps(self) -> tuple[FirstRunStep, ...]:
        filmed = self.camera.kind is not CameraKind.NONE
        asked = self._asked | {
            FirstRunStep.PADS: filmed,
            FirstRunStep.AIM: filmed,
            FirstRunStep.JOIN: True,
        }
        return tuple(step for step in FirstRunStep if asked[step])

    def follow(self, attached: list[AttachedCamera], last_used: int | str | None = None) -> None:
        """A camera that has just been plugged in is taken to be the one that they mean."""
        if self.step is not FirstRunStep.CAMERA:
            return
        known = {camera.device for camera in self._attached}
        self._attached = attached
        if new := [camera for camera in attached if camera.device not in known]:
            usual = [camera for camera in new if camera.device == last_used]
            self.camera = naming(likeliest(usual or new), self._as_given)
        elif self.camera not in self._cameras():
            self.camera = self._no_camera

    def choose(self, number: int) -> None:
        """One of the page's choices."""
        match self.step:
            case FirstRunStep.CAMERA:
                self.camera = self._cameras()[number - 1]
            case FirstRunStep.SEATS:
                self.seats = number
            case FirstRunStep.PADS:
                self._pads, self._print_trouble = number, ""

    def go_on(self) -> None:
        if self.step is FirstRunStep.PADS and self._pads != _HAVE_THEM and not self._pdf:
            self._print()
        else:
            self._move(1)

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
            case FirstRunStep.CAMERA:
                return self._camera_page(page)
            case FirstRunStep.SEATS:
                return self._seats_page(page)
            case FirstRunStep.PADS:
                return self._print_page(page, self._pdf) if self._pdf else self._pads_page(page)
            case _:
                return self._aim_page(page)

    def _move(self, by: int) -> None:
        self.step, self._pdf = self.steps[self.steps.index(self.step) + by], None

    def _cameras(self) -> list[CameraSettings]:
        return [*(naming(camera, self._as_given) for camera in self._attached), self._no_camera]

    def _pad_numbers(self, which: int) -> tuple[int, ...]:
        return (SHARED_PAD,) if which == _SHARED else tuple(range(1, self.seats + 1))

    def _print(self) -> None:
        file = printing.pdf_file(self._folder)
        try:
            printing.open_to_print(self._pad_numbers(self._pads), file)
        except OSError as error:
            self._print_trouble = words.not_saved(file, error)
        else:
            self._pdf = file

    def _wanted(self) -> Cameras:
        listed = self._cameras() if self.step is FirstRunStep.CAMERA else [self.camera]
        cameras: dict[Hashable, Callable[[], Camera]] = {
            camera: camera_opener(camera)
            for camera in sorted(listed, key=lambda camera: camera != self.camera)
            if camera.kind is not CameraKind.NONE
        }
        pads = self._pad_numbers(self._pads) if self.step is FirstRunStep.AIM else ()
        return Cameras(cameras, self.camera, pads)

    def _why_no_picture(self, camera: CameraSettings) -> str:
        if camera not in self._viewfinder.pictures:
            return words.NO_PICTURE_YET
        return "" if self._viewfinder.pictures[camera] else words.WILL_NOT_OPEN

    def _camera_page(self, page: FirstRunPage) -> FirstRunPage:
        cameras, pictures = self._cameras(), self._viewfinder.pictures
        choices = [
            Option(number, found.name, self._why_no_picture(camera), pictures.get(camera))
            for number, (found, camera) in enumerate(zip(self._attached, cameras, strict=False), 1)
        ]
        return replace(
            page,
            title=words.WHICH_CAMERA if choices else words.NO_CAMERA_FOUND,
            detail=words.WHICH_CAMERA_HINT if choices else words.NO_CAMERA_FOUND_HINT,
            choices=(*choices, Option(len(cameras), words.NO_CAMERA, words.NO_CAMERA_NOTE)),
            chosen=cameras.index(self.camera) + 1,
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
            ),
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

    def _aim_page(self, page: FirstRunPage) -> FirstRunPage:
        seen = self._viewfinder.pictures.get(self.camera)
        pads = seen.pads if seen else ()
        shared = self._pads == _SHARED or bool(seen and seen.shared)
        lines = [
            Caption(words.verdict(pad), None if shared else pad.seat, not pad.advice)
            for pad in pads
        ] or [Caption(self._why_no_picture(self.camera) or words.NO_PICTURE_YET)]
        aimed = all(line.done for line in lines)
        if seen and seen.mirrored:
            lines.append(Caption(pad_words.MIRRORED))
        page = replace(page, picture=seen, lines=tuple(lines))
        if aimed:
            title = words.AIMED_SHARED if shared else words.AIMED
            return replace(page, title=title, detail=words.AIMED_HINT)
        return replace(
            page,
            title=words.AIM_AT_THE_SHARED_PAD if shared else words.AIM,
            detail=words.AIM_SHARED_HINT if shared else words.AIM_HINT,
            onward=words.SKIP_AIMING,
        )
