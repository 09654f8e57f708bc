"""`spoof demo`: in a window if there is a display, and by itself if not."""

import secrets
import sys
from argparse import Namespace
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from spoof_table.app.page.requests import PageRequests
from spoof_table.cli import commentary
from spoof_table.demo.desktop import Desktop
from spoof_table.demo.drawn_camera import DrawnCamera, FrameClock, RealClock
from spoof_table.demo.drawn_table import DemoTable
from spoof_table.demo.no_display import play_on, play_one_game
from spoof_table.drivers.sound.phrasebook import Phrasebook
from spoof_table.drivers.sound.speaker import Speaker
from spoof_table.rules.house import RuleError
from spoof_table.screen import screen
from spoof_table.screen.drawing.layout import NEAR, Layout
from spoof_table.screen.window import NoDisplayError, Window
from spoof_table.settings.folders import voice_folder
from spoof_table.settings.settings import EXAMPLE, read_settings
from spoof_table.text.errors import BadInputError

_WINDOW_PX = (1360, 680)


def main(args: Namespace) -> None:
    settings = read_settings(args.settings or EXAMPLE)
    settings = replace(settings, seats=args.seats, flat=args.flat or settings.flat, room=None)
    try:
        settings.house.check(args.seats)
    except RuleError as error:
        raise BadInputError(str(error)) from error
    window = None
    with suppress(NoDisplayError):
        window = Window(args.size or _WINDOW_PX)
    seed = secrets.randbits(32) if args.seed is None else args.seed
    listener = commentary.listener(as_json=args.json)
    clock = RealClock() if window or args.stay else FrameClock()
    sides = Layout.of(_WINDOW_PX, args.seats, flat=settings.flat).turns
    yours = next(seat for seat in sides if sides[seat] == NEAR)
    camera = DrawnCamera(args.seats, seed, clock.next_frame)
    with (
        nullcontext(args.data) if args.data else TemporaryDirectory() as folder,
        closing(Speaker(Phrasebook(voice_folder(None)))) if window else nullcontext() as speaker,
        closing(
            DemoTable(camera, settings, Path(folder), Random(seed), listener, clock.now, speaker)
        ) as demo,
    ):
        if not demo.referee.evening.present:
            for seat in demo.referee.seats:
                if seat != yours or not window:
                    demo.referee.seat_house_player(seat)
        if window or args.stay:
            demo.session.stop_on_sigterm()
            demo.session.page.open(PageRequests(demo.session), loopback_only=True)
            if address := demo.session.page.join_address:
                print(f"The table's page is at {address}", file=sys.stderr)
        if window:
            Desktop(demo, window, yours, flat=settings.flat, calm=args.calm or settings.calm).play()
        elif args.stay:
            play_on(demo, lambda notice: print(notice, file=sys.stderr))
        else:
            args.screens.mkdir(parents=True, exist_ok=True)
            play_one_game(demo, args.screens, args.size or screen.USUAL_SIZE, flat=settings.flat)
            if not args.json:
                print(
                    f"There is no display, so the house played by itself. Pictures: {args.screens}"
                )
