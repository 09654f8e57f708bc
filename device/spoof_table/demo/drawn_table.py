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
from spoof_table.rules.good_play import pick_coins
from spoof_table.rules.round import Player
from spoof_table.settings.settings import Settings
from spoof_table.values.records import Record
from spoof_table.values.view import View
from spoof_vision.watching.watcher import Watcher

_LINGER_S = 0.8  # hands stay open after the total,
_AWAY_S = 2.8  # and are back as fists by now


class DemoTable:
    """A session whose camera is drawn, and which holds each person's coins for them."""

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
            settings, folder, dice, self._follow, speaker=speaker, house_hands_on_camera=True
        )
        self.referee, self.loop = self.session.referee, self.session.loop
        self.camera = camera
        self.camera_worker = CameraWorker(
            lambda: camera, Watcher(load_network(None)), self.loop.post, clock
        )
        self.fists: dict[Player, int] = {}  # the people's; the house keeps its own
        self._dice, self._clock = dice, clock
        self._total_at = -_AWAY_S

    @property
    def coins_may_change(self) -> bool:
        round_ = self.referee.evening.round
        return round_ is not None and not round_.coins_fixed

    def turn(self) -> View:
        now = self._clock()
        self.camera_worker.poll(now)
        view = self.session.turn(now)
        if round_ := self.referee.evening.round:
            for player in round_.players:
                if (
                    player not in self.fists
                    and not self.referee.evening.people[player].house_player
                ):
                    self.fists[player] = pick_coins(round_, self._dice)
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
        held, opening = {**self.fists, **referee.house_fists}, referee.hands_due
        asked = {seat.number for seat in view.seats if seat.asked}
        seats = {referee.evening.seat_of[player]: player for player in round_.players}
        return {
            seat: Gesture(held[player] if player in opening else None, asked=seat in asked)
            for seat, player in seats.items()
        }

    def _follow(self, record: Record) -> None:
        self._listener(record)
        for happening in record.happenings:
            match happening:
                case events.Total():
                    self._total_at = self._clock()
                case events.RoundOpens(round_) if not round_.calls:
                    self.fists.clear()
