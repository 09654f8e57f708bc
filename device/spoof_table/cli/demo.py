"""`spoof demo`: in a window if there is a display, and by itself if not."""

import secrets
import sys
import time
from argparse import Namespace
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2
import pygame

from spoof_table.app.page_requests import PageRequests
from spoof_table.cli import commentary
from spoof_table.demo.desktop import Desktop
from spoof_table.demo.drawn_camera import DrawnCamera
from spoof_table.demo.table import DemoTable
from spoof_table.drivers.camera.sources import FRAMES_A_SECOND
from spoof_table.drivers.sound.phrasebook import Phrasebook
from spoof_table.drivers.sound.speaker import Speaker
from spoof_table.rules.house import RuleError
from spoof_table.screen import screen
from spoof_table.screen.layout import NEAR, Layout
from spoof_table.screen.window import NoDisplayError, Window
from spoof_table.settings.example import EXAMPLE
from spoof_table.settings.folders import voice_folder
from spoof_table.settings.settings import read_settings
from spoof_table.table.phase import Phase
from spoof_table.text.errors import BadInputError

_WINDOW_PX = (1360, 680)
_BETWEEN_GAMES_S = 10.0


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
    film = _RealTime() if window or args.stay else _Film()
    sides = Layout.of(_WINDOW_PX, args.seats, flat=settings.flat).turns
    yours = next(seat for seat in sides if sides[seat] == NEAR)
    camera = DrawnCamera(args.seats, seed, film.wind_on)
    with (
        nullcontext(args.data) if args.data else TemporaryDirectory() as folder,
        closing(Speaker(Phrasebook(voice_folder(None)))) if window else nullcontext() as speaker,
        closing(
            DemoTable(camera, settings, Path(folder), Random(seed), listener, film.now, speaker)
        ) as demo,
    ):
        if not demo.referee.evening.present:
            for seat in demo.referee.seats:
                if seat != yours or not window:
                    demo.referee.seat_house_player(seat)
        if window or args.stay:
            demo.session.stop_on_sigterm()
            demo.session.page.open(PageRequests(demo.session), loopback_only=True)
            if demo.session.page.address:
                print(f"The table's page is at {demo.session.page.address}", file=sys.stderr)
        if window:
            Desktop(demo, window, yours, flat=settings.flat).play()
        elif args.stay:
            _play_on(demo)
        else:
            args.screens.mkdir(parents=True, exist_ok=True)
            _play_alone(demo, args.screens, args.size or screen.USUAL_SIZE, flat=settings.flat)
            if not args.json:
                print(
                    f"There is no display, so the house played by itself. Pictures: {args.screens}"
                )


class _RealTime:
    def __init__(self) -> None:
        self._started, self._shutter = time.monotonic(), pygame.time.Clock()

    def now(self) -> float:
        return time.monotonic() - self._started

    def wind_on(self) -> None:
        self._shutter.tick(FRAMES_A_SECOND)


class _Film:
    """Time that passes a frame at a time, as fast as the frames can be made."""

    def __init__(self) -> None:
        self._frames = 0

    def now(self) -> float:
        return self._frames / FRAMES_A_SECOND

    def wind_on(self) -> None:
        self._frames += 1


def _play_on(demo: DemoTable) -> None:
    """Game after game, with the terminal for the screen's notices."""
    referee, notice = demo.referee, ""
    while not demo.session.stopping and demo.camera_worker.look():
        if notice != (notice := demo.turn().notice) and notice:
            print(notice, file=sys.stderr)
        free_s = referee.free_for_s
        if free_s is not None and (not referee.evening.game or free_s > _BETWEEN_GAMES_S):
            referee.start_game(referee.evening.contenders[0])


def _play_alone(demo: DemoTable, folder: Path, size: tuple[int, int], *, flat: bool) -> None:
    referee, saved, moment = demo.referee, 0, None
    if not all(referee.evening.people[player].house_player for player in referee.evening.present):
        raise BadInputError(
            "that journal has people at the table, and there is no display for them"
        )
    demo.loop.waits_for_the_disk = True
    if referee.evening.between_games:
        referee.start_game(referee.evening.contenders[0])
    while (
        not (referee.evening.game and referee.evening.game.ending) or referee.phase is Phase.ASKING
    ):
        if not demo.camera_worker.look():
            raise OSError("the drawn camera has failed")
        view, game = demo.turn(), referee.evening.game
        if not game:
            continue
        # One picture as the last call is awaited, and one of what the round came to.
        last_call = game.round is not None and game.round.caller == game.round.players[-1]
        if (last_call or not game.calls) and moment != (moment := (len(game.verdicts), last_call)):
            saved += 1
            screen.save(view, folder / f"screen-{saved:03}.png", size, flat=flat)
            if len(game.verdicts) == 1 and not last_call:
                (folder / "camera.jpg").write_bytes(
                    cv2.imencode(".jpg", demo.camera.latest)[1].tobytes()
                )
