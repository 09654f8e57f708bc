"""Leads through the first run in a window, up to the point where the table can start."""

import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import pygame

from spoof_table.app.first_run.controls import PageControls
from spoof_table.app.first_run.steps import Steps
from spoof_table.drivers.camera.attached import AttachedCamera, attached_cameras
from spoof_table.drivers.camera.viewfinder import Viewfinder
from spoof_table.drivers.sound.phrasebook import Phrasebook
from spoof_table.drivers.sound.speaker import Speaker
from spoof_table.drivers.system_health import is_a_pi
from spoof_table.screen.pages.first_run import FirstRunScreen
from spoof_table.screen.window import Window, wants_out
from spoof_table.settings.folders import voice_folder
from spoof_table.settings.remembered import SetUpChoices, set_up_choices
from spoof_table.settings.settings import Settings
from spoof_table.values.first_run import FirstRunPage, FirstRunStep, Way
from spoof_table.values.inputs import Button
from spoof_table.words.voice import Tune

UNATTENDED_S = 60.0  # after which a table that may have no keyboard starts by itself
LOOK_EVERY_S = 1.0
_TURN_S = 1 / 30
_CHIME_VOLUME = 0.7
_OF_A_PERSON = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)


class WindowClosedError(Exception):
    """They have closed the window, and do not want a table."""


@dataclass(frozen=True)
class Answers:
    """What was chosen, and the steps that it took."""

    choices: SetUpChoices
    steps: tuple[FirstRunStep, ...]
    way: Way


def ask(window: Window, settings: Settings, folder: Path, *, for_seats: bool) -> Answers | None:
    """None if nobody is there. What they choose is remembered. Raises `WindowClosedError`."""
    memory = set_up_choices(folder)
    choices = memory.read() or SetUpChoices()
    with (
        closing(Viewfinder()) as viewfinder,
        closing(Speaker(Phrasebook(voice_folder(folder)))) as speaker,
        ThreadPoolExecutor(1, "cameras") as background,
    ):
        steps = Steps(settings, folder, viewfinder, ask_for_seats=for_seats)
        if not _Leading(window, steps, background).to_the_end(speaker):
            return None
    # Only what was asked is kept. What a flag or a settings file names is for this run alone.
    if FirstRunStep.SEATS in steps.steps:
        choices = replace(choices, seats=steps.seats)
    if FirstRunStep.WAY in steps.steps:
        choices = replace(choices, camera_kind=steps.camera.kind, camera_device=steps.camera.device)
    memory.keep(choices)
    return Answers(choices, steps.steps, steps.way)


class _Leading:
    def __init__(self, window: Window, steps: Steps, background: ThreadPoolExecutor) -> None:
        self._window, self._steps, self._background = window, steps, background
        self._screen, self._controls = FirstRunScreen(), PageControls()
        self._listing: Future[list[AttachedCamera]] | None = None
        self._look_at, self._give_up_at = 0.0, time.monotonic() + UNATTENDED_S
        if sys.stdin and sys.stdin.isatty() and not is_a_pi():  # somebody is there to answer
            self._give_up_at = float("inf")

    def to_the_end(self, speaker: Speaker) -> bool:
        found = 0
        while self._steps.step is not FirstRunStep.JOIN:
            if time.monotonic() >= self._give_up_at:
                return False
            self._look_for_cameras()
            page = self._steps.page()
            before, found = found, sum(line.done for line in page.lines)
            if found > before:  # whoever is tipping a lid cannot see the screen
                speaker.play([Tune.OUT], _CHIME_VOLUME)
            pygame.display.update(self._screen.show(self._window.surface, page))
            self._handle(pygame.event.wait(round(_TURN_S * 1000)), page)
        return True

    def _look_for_cameras(self) -> None:
        if self._listing and self._listing.done():
            self._steps.follow(self._listing.result())
            self._listing, self._look_at = None, time.monotonic() + LOOK_EVERY_S
        due = self._steps.step is FirstRunStep.CAMERA and time.monotonic() >= self._look_at
        if due and not self._listing:
            self._listing = self._background.submit(attached_cameras)

    def _handle(self, event: pygame.event.Event, page: FirstRunPage) -> None:
        if wants_out(event):
            raise WindowClosedError
        if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._screen.forget()
        if event.type in _OF_A_PERSON:
            self._give_up_at = float("inf")
        match self._controls.meaning(event, page, self._screen.targets):
            case Button.OK:
                self._steps.go_on()
            case Button.BACK:
                self._steps.go_back()
            case int(number):
                self._steps.choose(number)
