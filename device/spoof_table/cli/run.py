"""`spoof run`: the table, on the hardware that the settings name or that it finds."""

import os
import sys
import time
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from spoof_table.app import computer
from spoof_table.app.discovery import Discovery
from spoof_table.app.page_requests import PageRequests
from spoof_table.app.table import RunningTable
from spoof_table.cli import commentary
from spoof_table.drivers.wifi.network_manager import NetworkManager
from spoof_table.settings.folders import data_folder
from spoof_table.settings.last_good import checked, settings_file, settings_or_last_good
from spoof_table.settings.settings import CameraKind, CameraSettings, Settings
from spoof_table.text.errors import BadInputError


def main(args: Namespace) -> None:
    file, folder = settings_file(args.settings), data_folder(args.data)
    discovery = Discovery(folder)
    # Somebody at a terminal can mend a mistake at once. A table in a pub must play on.
    unattended = not args.check and (args.data or "STATE_DIRECTORY" in os.environ)
    if file and unattended:
        settings, mistake = settings_or_last_good(file, folder)
    else:
        settings, mistake = checked(file) if file else discovery.without_a_file(), ""
    settings = discovery.with_a_camera(_with_flags(settings, args))
    for sentence in discovery.said:
        print(sentence, file=sys.stderr)
    if args.check:
        if file and not args.json:
            print(f"{file} is in order.")
        return
    started = time.monotonic()
    listener = commentary.listener(as_json=args.json)
    with closing(
        RunningTable(settings, folder, listener, lambda: time.monotonic() - started, mistake)
    ) as table:
        table.session.stop_on_sigterm()
        table.session.page.open(PageRequests(table.session), loopback_only=False)
        if computer.is_a_service() and settings.hotspot and settings.page_port:
            table.session.wifi.start(NetworkManager(), in_a_room=bool(settings.room))
        table.play()


def _with_flags(settings: Settings, args: Namespace) -> Settings:
    if args.seats:
        settings = settings.with_seats(args.seats)
        if not settings.has_seats_for(settings.house):
            raise BadInputError(
                f"the house rules in the settings need more than {args.seats} seats"
            )
    camera = _named(args.camera, settings.camera) if args.camera else settings.camera
    return replace(settings, camera=camera, window=args.size or settings.window)


def _named(name: str, camera: CameraSettings) -> CameraSettings:
    if name.lower() == CameraKind.NONE:
        return replace(camera, kind=CameraKind.NONE)
    if name.isascii() and name.isdigit() and len(name) <= 2:
        return replace(camera, kind=CameraKind.USB, device=int(name))
    if Path(name).is_file():
        return replace(camera, kind=CameraKind.VIDEO, file=Path(name))
    if name.startswith("/dev/"):
        return replace(camera, kind=CameraKind.USB, device=name)
    raise BadInputError(f"--camera takes a webcam's number, a video or none; {name} is not a file")
