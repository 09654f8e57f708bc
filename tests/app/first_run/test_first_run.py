"""What a table with no settings file chooses, and the steps that it leads through."""

from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pygame
import pytest
from gpiozero.pins.mock import MockFactory
from pypdf import PdfReader

from spoof_table.app.first_run import printing
from spoof_table.app.first_run import steps as stepping
from spoof_table.app.first_run.before_the_table import _Leading
from spoof_table.app.first_run.steps import Steps
from spoof_table.app.hardware import discovery
from spoof_table.app.hardware.discovery import Discovery
from spoof_table.app.hardware.parts import camera_opener
from spoof_table.drivers.camera import attached
from spoof_table.drivers.camera.attached import AttachedCamera
from spoof_table.drivers.camera.viewfinder import Viewfinder
from spoof_table.drivers.supervisor import DeviceError
from spoof_table.settings.remembered import SetUpChoices, set_up_choices
from spoof_table.settings.settings import EXAMPLE, CameraKind, read_settings
from spoof_table.values.first_run import FirstRunStep, Way
from spoof_vision.reading import SHARED_PAD
from spoof_vision.set_up.inspect_pads import inspect_pads
from tests.support.laptop_lid import Lid, LidCamera

LID = AttachedCamera("Integrated Camera", "Integrated Camera (5986:2113)", 0, built_in=True)
C920 = AttachedCamera("C920", "C920 (046d:082d)", 2)
RIBBON = AttachedCamera("Pi camera (imx708)", 0, 0, on_the_ribbon=True)


@pytest.fixture
def cameras(monkeypatch):
    monkeypatch.setattr(discovery, "attached_cameras", lambda: plugged_in)
    monkeypatch.setattr(stepping, "attached_cameras", lambda: list(plugged_in))
    return (plugged_in := [])


def found(folder):
    finding = Discovery(folder)
    return finding.with_a_camera(finding.without_a_file()), " ".join(finding.said)


def test_a_laptop_gets_a_window_phones_and_the_webcam_that_was_plugged_in(tmp_path, cameras):
    cameras += [LID, C920]
    settings, said = found(tmp_path)
    assert (settings.pins, settings.window) == ({}, (1280, 720))
    assert (settings.camera.kind, settings.camera.device) == (CameraKind.USB, C920.device)
    assert "The camera is C920" in said


def test_with_no_camera_hands_are_keyed(tmp_path, cameras):
    settings, said = found(tmp_path)
    assert settings.camera.kind is CameraKind.NONE
    assert "key in their hands" in said


def test_a_pi_finds_the_standard_build_and_asks_nothing(tmp_path, cameras, monkeypatch):
    (tmp_path / "model").write_text("Raspberry Pi 5 Model B")
    monkeypatch.setattr(discovery, "pin_factory", lambda *_: MockFactory())
    cameras += [RIBBON, C920]
    assert found(tmp_path)[0] == read_settings(EXAMPLE)
    assert not Discovery(tmp_path).needs_a_first_run(Discovery(tmp_path).without_a_file().camera)


def test_a_pi_takes_a_webcam_that_is_plugged_in_after_it_started(tmp_path, cameras, monkeypatch):
    (tmp_path / "model").write_text("Raspberry Pi 4 Model B")
    monkeypatch.setattr(discovery, "pin_factory", lambda *_: MockFactory())
    monkeypatch.setattr(attached, "attached_cameras", lambda: cameras)
    monkeypatch.setattr(attached, "UsbCamera", lambda number: f"webcam {number}")
    open_camera = camera_opener(found(tmp_path)[0].camera)
    with pytest.raises(DeviceError):
        open_camera()
    cameras += [C920]
    assert open_camera() == "webcam 2"


def test_what_is_named_or_was_chosen_is_never_swapped_for_another(tmp_path, cameras):
    cameras += [LID]
    assert Discovery(tmp_path).with_a_camera(named := read_settings(EXAMPLE)) == named
    set_up_choices(tmp_path).keep(SetUpChoices(4, CameraKind.USB, C920.device))
    settings, _ = found(tmp_path)
    assert (settings.seats, settings.camera.device) == (4, C920.device)
    assert Discovery(tmp_path).needs_a_first_run(replace(settings.camera, kind=CameraKind.AUTO))


@pytest.fixture
def steps(tmp_path, cameras):
    (viewfinder := Viewfinder()).close()  # so that it opens no camera of this machine's
    with closing(viewfinder):
        settings = Discovery(tmp_path).without_a_file()
        yield Steps(settings, tmp_path, viewfinder, ask_for_seats=True)


@pytest.fixture
def printed(tmp_path, monkeypatch):
    monkeypatch.setattr(printing, "user_downloads_path", lambda: tmp_path)
    monkeypatch.setattr(printing.click, "launch", lambda pdf: sheets.extend(PdfReader(pdf).pages))
    return (sheets := [])


def test_with_no_camera_one_key_brings_up_the_code_and_no_camera_is_opened(steps, cameras):
    cameras += [LID, C920]
    assert [choice.picture for choice in steps.page().choices] == [*Way]
    assert not steps._viewfinder.wanted.cameras
    steps.go_on()
    assert (steps.step, steps.camera.kind) == (FirstRunStep.JOIN, CameraKind.NONE)


def test_the_lid_takes_the_laptops_own_camera_and_one_sheet(steps, cameras, printed):
    cameras += [C920, LID]
    steps.choose(Way.LID)
    for _ in range(4):
        steps.go_on()
    assert (steps.page().title, len(printed)) == ("Tip the lid until it chimes", 1)
    steps.go_on()
    assert (steps.step, steps.camera.device) == (FirstRunStep.JOIN, LID.device)


def test_a_webcam_is_taken_as_it_is_plugged_in_and_gets_a_pad_each(steps, cameras, printed):
    cameras += [LID]
    steps.choose(Way.OVERHEAD)
    steps.go_on()
    steps.follow([LID, C920])
    assert [choice.label for choice in steps.page().choices] == [LID.name, "C920"]
    assert steps.page().chosen == 2
    steps.go_on()
    steps.choose(3)
    for _ in range(3):
        steps.go_on()
    assert (steps.step, steps.page().onward, len(printed)) == (FirstRunStep.AIM, "Skip (Enter)", 3)
    steps.go_on()
    assert (steps.step, steps.seats, steps.camera.device) == (FirstRunStep.JOIN, 3, C920.device)


def test_it_chimes_each_time_the_lid_comes_to_the_pad(steps, monkeypatch):
    def tip_it_on(_):
        if not angles:
            return pygame.event.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
        now_at.append(angles.pop(0))
        frame = LidCamera(Lid(now_at[-1], raised_mm=100)).bare()
        steps._viewfinder.pictures[steps.camera] = inspect_pads(frame, [SHARED_PAD])
        return pygame.event.Event(pygame.NOEVENT)

    angles, now_at, chimed_at = [70, 42, 38, 20, 36], [], []
    steps.choose(Way.LID)
    steps.step = FirstRunStep.AIM
    monkeypatch.setattr(pygame.event, "wait", tip_it_on)
    monkeypatch.setattr(pygame.display, "update", lambda _: None)
    speaker = SimpleNamespace(play=lambda *_: chimed_at.append(now_at[-1]))
    window = SimpleNamespace(surface=pygame.Surface((800, 480)))
    assert _Leading(window, steps, None).to_the_end(speaker)
    assert chimed_at == [42, 36]


def test_a_camera_that_is_pulled_out_leaves_a_way_on(steps, cameras):
    cameras += [C920]
    steps.choose(Way.OVERHEAD)
    steps.go_on()
    steps.follow([])
    assert steps.page().onward == "Do without (Enter)"
    steps.go_on()
    assert (steps.step, steps.camera.kind) == (FirstRunStep.JOIN, CameraKind.NONE)


def test_a_table_that_has_been_played_at_is_not_held_up_by_the_steps(tmp_path, cameras):
    camera = Discovery(tmp_path).without_a_file().camera
    assert Discovery(tmp_path).needs_a_first_run(camera)
    (tmp_path / "journal.sqlite").touch()
    assert not Discovery(tmp_path).needs_a_first_run(camera)
