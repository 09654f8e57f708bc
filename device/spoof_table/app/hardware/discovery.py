"""Finds the hardware that the settings leave open. What they name is never replaced."""

import os
from dataclasses import replace
from pathlib import Path

from spoof_table.drivers import system_health
from spoof_table.drivers.camera.attached import AttachedCamera, attached_cameras, likeliest
from spoof_table.drivers.gpio import pin_factory
from spoof_table.drivers.supervisor import DeviceError
from spoof_table.settings.remembered import SetUpChoices, set_up_choices
from spoof_table.settings.settings import (
    EXAMPLE,
    CameraKind,
    CameraSettings,
    Settings,
    read_settings,
)
from spoof_table.store.journal import schema
from spoof_table.words import hardware as words

DESKTOP_WINDOW_PX = (1280, 720)


class Discovery:
    """Fills in settings from this computer, and keeps a sentence for each thing that it chose."""

    def __init__(self, folder: Path, just_chosen: SetUpChoices | None = None) -> None:
        self.said: list[str] = []
        self.choices = just_chosen or set_up_choices(folder).read()
        self.has_played = os.access(folder / schema.FILE_NAME, os.F_OK)

    def without_a_file(self, seats: int | None = None) -> Settings:
        """The standard build on a Pi, and a window elsewhere. The camera is still left open."""
        standard = read_settings(EXAMPLE)
        settings = replace(standard, camera=replace(standard.camera, kind=CameraKind.AUTO))
        chosen = None if seats or not self.choices else self.choices.seats
        settings = self._with_keys(settings.with_seats(seats or chosen or settings.seats))
        if chosen:
            self.said.append(words.seats_chosen(chosen))
        return settings

    def needs_a_first_run(self, camera: CameraSettings) -> bool:
        """Of a table with no settings file. It does again if the camera that was chosen is gone."""
        if not self.choices and self.has_played:
            return False
        if camera.kind is not CameraKind.AUTO:
            return not self.choices
        cameras = attached_cameras()
        if not self.choices or self.choices.camera_kind is CameraKind.AUTO:
            return not any(camera.on_the_ribbon for camera in cameras)  # the standard build
        if self.choices.camera_kind is CameraKind.NONE:
            return False
        return self.choices.camera_device not in (camera.device for camera in cameras)

    def with_a_camera(self, settings: Settings) -> Settings:
        if settings.camera.kind is not CameraKind.AUTO:
            return settings
        return replace(settings, camera=self._camera(settings.camera))

    def _with_keys(self, settings: Settings) -> Settings:
        if not system_health.is_a_pi():
            self.said.append(words.NOT_A_PI)
            return replace(settings, window=DESKTOP_WINDOW_PX, pins={})
        try:
            pin_factory(settings.pin_factory)
        except DeviceError as error:
            self.said.append(words.no_buttons(error.fault))
            return replace(settings, pins={})
        self.said.append(words.STANDARD_BUTTONS)
        return settings

    def _camera(self, open_choice: CameraSettings) -> CameraSettings:
        chosen = self.choices
        # Even if it is not there: a laptop's own camera is no stand-in for one over the table.
        if chosen and chosen.camera_kind is not CameraKind.AUTO:
            none = chosen.camera_kind is CameraKind.NONE
            self.said.append(words.camera_chosen(None if none else chosen.camera_device))
            return replace(open_choice, kind=chosen.camera_kind, device=chosen.camera_device)
        if cameras := attached_cameras():
            best = likeliest(cameras)
            self.said.append(words.found_camera(best.name, len(cameras)))
            return naming(best, open_choice)
        if system_health.is_a_pi():  # a lead may have come loose, so it goes on looking
            self.said.append(words.WAITING_FOR_A_CAMERA)
            return open_choice
        self.said.append(words.NO_CAMERA_FOUND)
        return replace(open_choice, kind=CameraKind.NONE)


def naming(camera: AttachedCamera, settings: CameraSettings) -> CameraSettings:
    kind = CameraKind.PICAMERA2 if camera.on_the_ribbon else CameraKind.USB
    return replace(settings, kind=kind, device=camera.device)
