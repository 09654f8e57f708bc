"""Settles a webcam's focus and exposure on the pads, and then holds them.

Left to itself, a webcam focuses on whichever hand is nearest, and darkens the picture for a white
sleeve. Webcams differ in what they can be told and in the units, so each change is judged by the
picture, and one that does harm is given back to the camera.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from spoof_table.drivers.camera.webcam_dials import Dial, WebcamDials

WARM_UP_FRAMES = 30  # for the camera's own focus and exposure to come to rest
LAG_FRAMES = 4  # before a change shows in the picture
CHECK_FRAMES, CHECKS_TO_GIVE_UP = 30, 5  # so ten seconds of a bad picture start it again
BEST_LIGHT = 150, 235  # of the markers' white, out of 255
_FOCUS_STEPS = (40, 10)  # most webcams count from 0 to 255 in fives, and some to 1023
_MAINS_MS, _LONGEST_MS = 10, 60  # any longer would slow the frames
_MOST_TRIES = 8
_SHARPER, _WORSE, _DRIFTED = 0.97, 1.15, 1.5


@dataclass(frozen=True)
class MarkerClarity:
    """How the pads' markers look in one frame."""

    blur_mm: float
    light: float


Measure: TypeAlias = Callable[[], MarkerClarity | None]  # None until a pad has been found
_Outcome = TypeVar("_Outcome")
_Frames: TypeAlias = Generator[None, Measure, _Outcome]


class Settling:
    """Takes one step with each frame. Nothing is turned while hands are being counted."""

    def __init__(self, dials: WebcamDials) -> None:
        self._dials, self._trying = dials, False
        self._start()

    def follow(self, measure: Measure, *, counting: bool) -> None:
        if not counting:
            self._steps.send(measure)
        elif self._trying:  # and a dial may be at a value that was only being tried
            self._start()

    def _start(self) -> None:
        self._steps = self._settle_and_watch()
        next(self._steps)

    def _settle_and_watch(self) -> _Frames[None]:
        while True:
            self._trying = False
            for dial in Dial:
                self._dials.release(dial)
            automatic = yield from _look_after(WARM_UP_FRAMES)
            self._trying = True
            self._dials.hold(Dial.WHITE_BALANCE)
            yield from self._expose(automatic)
            yield from self._focus()
            held = yield from _look_after(WARM_UP_FRAMES // 2)
            self._trying, bad_checks = False, 0
            while bad_checks < CHECKS_TO_GIVE_UP:
                now = yield from _look_after(CHECK_FRAMES)
                bad_checks = bad_checks + 1 if _has_drifted(held, now) else 0

    def _expose(self, automatic: MarkerClarity) -> _Frames[None]:
        if not (ms := self._dials.hold(Dial.EXPOSURE)):
            return
        least, most = BEST_LIGHT
        for _ in range(_MOST_TRIES):
            self._dials.turn(Dial.EXPOSURE, ms := _without_flicker(ms))
            light = (yield from _look_after(LAG_FRAMES)).light
            if least <= light <= most:
                return
            ms = ms / 2 if light > most else min(_LONGEST_MS, ms * 1.6)
        if not min(least, automatic.light / _WORSE) <= light <= most:
            self._dials.release(Dial.EXPOSURE)

    def _focus(self) -> _Frames[None]:
        automatic = yield from _look_after(LAG_FRAMES)
        if (best := self._dials.hold(Dial.FOCUS)) is None:
            return
        least_blur = yield from self._blur_at(best)
        for step in (way * size for size in _FOCUS_STEPS for way in (1, -1)):
            for _ in range(_MOST_TRIES):
                blur = yield from self._blur_at(tried := max(0, best + step))
                if blur >= least_blur * _SHARPER:
                    break
                best, least_blur = tried, blur
        if (yield from self._blur_at(best)) > automatic.blur_mm * _WORSE:
            self._dials.release(Dial.FOCUS)

    def _blur_at(self, focus: float) -> _Frames[float]:
        self._dials.turn(Dial.FOCUS, focus)
        return (yield from _look_after(LAG_FRAMES)).blur_mm


def _without_flicker(ms: float) -> float:
    return round(ms / _MAINS_MS) * _MAINS_MS if ms > _MAINS_MS else ms


def _look_after(frames: int) -> _Frames[MarkerClarity]:
    """Or after as many again, for as long as no pad has been found."""
    while True:
        for _ in range(frames):
            measure = yield
        if look := measure():
            return look


def _has_drifted(held: MarkerClarity, now: MarkerClarity) -> bool:
    burnt_out = now.light >= 250 > held.light
    lit_alike = held.light / _DRIFTED <= now.light <= held.light * _DRIFTED
    return burnt_out or not lit_alike or now.blur_mm > held.blur_mm * _DRIFTED
