"""What a table with no settings file chooses, and the steps that it leads through."""

from contextlib import closing
from dataclasses import replace

import pytest
from gpiozero.pins.mock import MockFactory
from pypdf import PdfReader

from spoof_table.app.first_run import printing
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
from spoof_table.values.first_run import FirstRunStep

LID = AttachedCamera("Integrated Camera", "Integrated Camera (5986:2113)", 0)
C920 = AttachedCamera("C920", "C920 (046d:082d)", 2)
RIBBON = AttachedCamera("Pi camera (imx708)", 0, 0, on_the_ribbon=True)


@pytest.fixture
def cameras(monkeypatch):
    monkeypatch.setattr(discovery, "attached_cameras", lambda: plugged_in)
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


def test_the_steps_lead_from_the_camera_to_the_code(steps, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(printing.click, "launch", opened.append)
    monkeypatch.setattr(printing, "user_downloads_path", lambda: tmp_path)
    steps.follow([LID])
    steps.follow([LID, C920])
    assert [choice.label for choice in steps.page().choices] == [LID.name, "C920", "No camera"]
    assert steps.page().chosen == 2
    steps.go_on()
    steps.choose(3)
    steps.go_on()
    steps.go_on()
    assert len(PdfReader(*opened).pages) == 3
    steps.go_on()
    assert (steps.step, steps.page().onward) == (FirstRunStep.AIM, "Skip (Enter)")
    steps.go_on()
    assert (steps.step, steps.seats, steps.camera.device) == (FirstRunStep.JOIN, 3, C920.device)


def test_with_no_camera_there_is_nothing_to_print_or_aim(steps):
    steps.follow([])
    assert steps.steps == (FirstRunStep.CAMERA, FirstRunStep.SEATS, FirstRunStep.JOIN)


def test_a_table_that_has_been_played_at_is_not_held_up_by_the_steps(tmp_path, cameras):
    camera = Discovery(tmp_path).without_a_file().camera
    assert Discovery(tmp_path).needs_a_first_run(camera)
    (tmp_path / "journal.sqlite").touch()
    assert not Discovery(tmp_path).needs_a_first_run(camera)
