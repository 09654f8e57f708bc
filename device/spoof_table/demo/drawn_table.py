"""The whole table with no hardware: house players, and drawn hands under the real counter."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from spoof_table.app.session import Session
from spoof_table.demo.drawn_camera import DrawnCamera
from spoof_table.demo.drawn_player import Gesture
from spoof_table.drivers.camera.weights import load_network
from spoof_table.drivers.camera.worker import CameraWorker, attention_of
from spoof_table.drivers.sound.speaker import Speaker
from spoof_table.rules import events
from spoof_table.settings.settings import Settings
from spoof_table.values.records import Record
from spoof_table.values.view import View
from spoof_vision.watching.watcher import Watcher

_LINGER_S = 0.8  # hands stay open after the total,
_AWAY_S = 2.8  # and are back as fists by now


class DemoTable:
    """A session whose camera is drawn."""

    def __init__(
        self,
        camera: DrawnCamera,
        settings: Settings,
        folder: Path,
        dice: Random,
        listener: Callable[[Record], None],
        clock: Callable[[], float],
        speaker: Speaker | None = None,
    ) -> None:
        self._listener = listener
        self.session = Session(
            settings, folder, dice, self._follow, speaker=speaker, hands_are_drawn=True
        )
        self.referee, self.loop = self.session.referee, self.session.loop
        self.camera = camera
        self.camera_worker = CameraWorker(
            lambda: camera, Watcher(load_network(None)), self.loop.post, clock
        )
        self._clock = clock
        self._total_at = -_AWAY_S

    def may_choose(self, seat: int) -> bool:
        """Whether somebody sits there whose coins may yet change."""
        evening, player = self.referee.evening, self.referee.evening.seated.get(seat)
        if not (player and (round_ := evening.round)) or evening.people[player].house_player:
            return False
        fixed = round_.coins_fixed and player in self.referee.drawn_fists
        return player in round_.players and not (fixed or round_.blind)

    def turn(self) -> View:
        now = self._clock()
        self.camera_worker.poll(now)
        view = self.session.turn(now)
        self.camera_worker.attention = attention_of(view)
        if now - self._total_at > _LINGER_S:
            self.camera.poses = self._poses(view) if now - self._total_at > _AWAY_S else {}
        return view

    def close(self) -> None:
        self.camera_worker.close()
        self.session.close()

    def _poses(self, view: View) -> dict[int, Gesture]:
        referee, round_ = self.referee, self.referee.evening.round
        if not round_ or round_.blind:
            return {}
        held, opening = referee.drawn_fists, referee.hands_due
        asked = {seat.number for seat in view.seats if seat.asked}
        return {
            seat: Gesture(
                held.get(player) if player in opening else None,
                asked=seat in asked,
                may_heap=not referee.evening.people[player].house_player,  # it knows the pad
            )
            for seat, player in referee.evening.seated.items()
            if player in round_.players
        }

    def _follow(self, record: Record) -> None:
        self._listener(record)
        if any(isinstance(happening, events.Total) for happening in record.happenings):
            self._total_at = self._clock()
