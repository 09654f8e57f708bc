"""The demo with no display: the house plays by itself."""

from collections.abc import Callable
from pathlib import Path

import cv2

from spoof_table.demo.drawn_table import DemoTable
from spoof_table.screen import screen
from spoof_table.text.errors import BadInputError
from spoof_table.values.view import Phase

_BETWEEN_GAMES_S = 10.0


def play_on(demo: DemoTable, show_notice: Callable[[str], None]) -> None:
    """Plays game after game, until the table is stopped."""
    referee, notice = demo.referee, ""
    while not demo.session.stopping and demo.camera_worker.look():
        if notice != (notice := demo.turn().notice) and notice:
            show_notice(notice)
        free_s = referee.free_for_s
        if free_s is not None and (not referee.evening.game or free_s > _BETWEEN_GAMES_S):
            referee.start_game(referee.evening.contenders[0])


def play_one_game(demo: DemoTable, folder: Path, size: tuple[int, int], *, flat: bool) -> None:
    """Saves pictures of the screen in `folder` as it goes."""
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
