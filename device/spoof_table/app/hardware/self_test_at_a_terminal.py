"""Test my table, at a terminal, on a table that is not running."""

import time
from collections.abc import Callable
from contextlib import closing
from queue import SimpleQueue

from spoof_table.app.hardware.parts import camera_opener
from spoof_table.drivers.camera.weights import load_network
from spoof_table.drivers.camera.worker import Attention, CameraWorker
from spoof_table.settings.settings import CameraKind, Settings
from spoof_table.text.errors import BadInputError
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport
from spoof_table.values.self_test import HOLD_S, SelfTest, Shown, Wanted, hands_to_show
from spoof_table.words import faults
from spoof_table.words import self_test as words
from spoof_vision.reading import Sighting
from spoof_vision.set_up.view import PadCheck, SetUp
from spoof_vision.watching.watcher import Watcher


def run_self_test(settings: Settings, ask: Callable[[str], bool]) -> SelfTest:
    """`ask` returns once the hand is being shown, or with False to stop there."""
    shown: list[Shown] = []
    with closing(_Camera(settings)) as camera:
        if not ask(words.CLEAR_THE_PADS_AT_A_TERMINAL):
            return SelfTest((), ())
        if not (hands := hands_to_show(checks := camera.check_pads())):
            raise BadInputError(words.no_pads(checks))
        for wanted in hands:
            so_far = (*map(words.verdict, shown[-1:]), words.progress(len(shown), len(hands)))
            if not ask(f"{' '.join(so_far)}\n{words.show(wanted)}. {words.how(wanted)}"):
                break
            shown.append(camera.count(wanted))
    return SelfTest(checks, tuple(shown))


class _Camera:
    def __init__(self, settings: Settings) -> None:
        if settings.camera.kind is CameraKind.NONE:
            raise _unusable(Fault(FaultKind.NO_CAMERA))
        self._seats, self._news = frozenset(range(1, settings.seats + 1)), SimpleQueue[object]()
        watcher = Watcher(load_network(settings.camera.weights))
        opener = camera_opener(settings.camera)
        self._worker = CameraWorker(opener, watcher, self._news.put, time.monotonic)
        self._worker.start()

    def check_pads(self) -> tuple[PadCheck, ...]:
        while True:
            for news in self._watch(Attention(setting_up=self._seats))[::-1]:
                if isinstance(news, SetUp):
                    return news.pads

    def count(self, wanted: Wanted) -> Shown:
        news = self._watch(Attention(counting=frozenset({wanted.pad})))
        seen = [it for it in news if isinstance(it, Sighting) and it.seat == wanted.pad]
        return Shown(wanted, seen[-1] if seen and seen[-1].steady else None)

    def close(self) -> None:
        self._worker.close()

    def _watch(self, attention: Attention) -> list[object]:
        """What is seen in the next few seconds."""
        self._take_news()
        self._worker.attention = attention
        time.sleep(HOLD_S)
        self._worker.attention = Attention()
        self._worker.poll(time.monotonic())
        news = self._take_news()
        for report in news:
            if isinstance(report, CameraReport) and report.fault:
                raise _unusable(report.fault)
        return news

    def _take_news(self) -> list[object]:
        return [self._news.get() for _ in range(self._news.qsize())]


def _unusable(fault: Fault) -> BadInputError:
    return BadInputError(f"{faults.describe(fault)}. {faults.remedy(fault)}")
