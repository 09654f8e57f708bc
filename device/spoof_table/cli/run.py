"""`spoof run`: the table, on the hardware that the settings name or that it finds."""

import os
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from spoof_table.app.first_run.before_the_table import Answers, WindowClosedError, ask
from spoof_table.app.first_run.joining import Joining
from spoof_table.app.hardware.computer import is_a_service, uptime_s
from spoof_table.app.hardware.discovery import Discovery
from spoof_table.app.page.requests import PageRequests
from spoof_table.app.running_table import RunningTable
from spoof_table.cli import commentary
from spoof_table.drivers.wifi.network_manager import NetworkManager
from spoof_table.screen.window import NoDisplayError, Window
from spoof_table.settings.folders import data_folder
from spoof_table.settings.last_good import checked, settings_file, settings_or_last_good
from spoof_table.settings.settings import CameraKind, CameraSettings, Settings
from spoof_table.store.journal.writer import open_journal
from spoof_table.text.errors import BadInputError


def main(args: Namespace) -> None:
    file, folder = settings_file(args.settings), data_folder(args.data)
    named: Settings | None
    # Somebody at a terminal can mend a mistake at once. A table in a pub must play on.
    if file and not args.check and (args.data or "STATE_DIRECTORY" in os.environ):
        named, mistake = settings_or_last_good(file, folder)
    else:
        named, mistake = checked(file) if file else None, ""
    try:
        answers = None if args.check else _first_run(named, folder, args)
    except WindowClosedError:
        return
    discovery = Discovery(folder, answers.choices if answers else None)
    settings = discovery.with_a_camera(_settings(named, discovery, args))
    for sentence in discovery.said:
        print(sentence, file=sys.stderr)
    if args.check:
        if file and not args.json:
            print(f"{file} is in order.")
        return
    started, listener = uptime_s(), commentary.listener(as_json=args.json)
    joining = Joining(answers.steps, answers.way) if answers and settings.page_port else None
    table = RunningTable(settings, folder, listener, lambda: uptime_s() - started, mistake, joining)
    with closing(table):
        table.session.stop_on_sigterm()
        table.session.page.open(PageRequests(table.session), loopback_only=False)
        if is_a_service() and settings.looks_after_the_wifi:
            table.session.wifi.start(NetworkManager(), in_a_room=bool(settings.room))
        table.play()


def _first_run(named: Settings | None, folder: Path, args: Namespace) -> Answers | None:
    """If it is asked for, or is due: which it never is for a table that has a settings file."""
    if not args.set_up and (args.set_up is False or named or is_a_service()):
        return None
    discovery = Discovery(folder)
    settings = _settings(named, discovery, args)
    if not (args.set_up or discovery.needs_a_first_run(settings.camera)):
        return None
    if discovery.has_played:  # so that a table which is running already is named at once
        open_journal(folder)[0].close()
    try:
        window = Window(settings.window)
    except NoDisplayError as error:
        if args.set_up:
            raise BadInputError(f"--set-up needs a screen, and {error}") from error
        return None
    return ask(window, settings, folder, for_seats=not (named or args.seats))


def _settings(named: Settings | None, discovery: Discovery, args: Namespace) -> Settings:
    """With what the flags change. The camera may still be left open."""
    settings = named or discovery.without_a_file(args.seats)
    if args.seats:
        settings = settings.with_seats(args.seats)
        if not settings.house.fits(settings.seats):
            raise BadInputError(f"the house rules in the settings need over {args.seats} seats")
    camera = _camera(args.camera, settings.camera) if args.camera else settings.camera
    window = settings.window if args.size is None else args.size or None
    return replace(settings, camera=camera, window=window)


def _camera(name: str, camera: CameraSettings) -> CameraSettings:
    if name.lower() == CameraKind.NONE:
        return replace(camera, kind=CameraKind.NONE)
    if name.isascii() and name.isdigit() and len(name) <= 2:
        return replace(camera, kind=CameraKind.USB, device=int(name))
    if Path(name).is_file():
        return replace(camera, kind=CameraKind.VIDEO, file=Path(name))
    if name.startswith("/dev/"):
        return replace(camera, kind=CameraKind.USB, device=name)
    raise BadInputError(f"--camera takes a webcam's number, a video or none; {name} is not a file")
