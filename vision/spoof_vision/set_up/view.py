"""What the camera sees of each pad, and what a builder should change."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from spoof_vision.reading import SHARED_PAD, Flaw

if TYPE_CHECKING:
    from spoof_vision.arrays import Picture, Point

LEAST_PX_PER_MM = 1.1  # a 5p is then 20 px across
MOST_BLUR_MM = 2.6
MOST_GLARE = 0.02
LEAST_LIGHT = 60
FLICKER = ("Flickering light", "turn its dimmer right up, or use another lamp")


@dataclass(frozen=True)
class PadCheck:
    """How well the camera sees one seat's pad."""

    seat: int
    outline: tuple[Point, ...] = ()  # in the picture's pixels; none if the pad is not found
    px_per_mm: float = 0
    blur_mm: float = 0  # how wide the markers' edges are smeared
    glare: float = 0  # the share of the baize that is burnt to white
    light: float = 0  # the markers' white, out of 255
    cut_off: bool = False
    flaw: Flaw | None = None
    reflection: bool = False  # of a lamp, big enough to pass for a coin
    flickers: bool = False  # too deeply to count under, or to trust the other figures

    @property
    def problem(self) -> tuple[str, str] | None:
        """What is most wrong, and what to do."""
        if self.flickers:
            return FLICKER
        if self.flaw:
            return self.flaw.problem
        faults = (
            (not self.outline, "Not found", "clear the pad, and aim the camera at it"),
            (self.cut_off, *Flaw.OUT_OF_VIEW.problem),
            (self.light < LEAST_LIGHT, "Too dark", "add light"),
            (self.px_per_mm < LEAST_PX_PER_MM, "Too small", "print at 100%, or lower the camera"),
            (self.glare > MOST_GLARE, "Glare", "move or diffuse the light"),
            (self.reflection, "Glare from a lamp", "clear the pad, or move it or the lamp"),
            (self.blur_mm > MOST_BLUR_MM, "Blurred", "wipe the lens, check focus"),
        )
        return next(((fault, remedy) for faulty, fault, remedy in faults if faulty), None)

    @property
    def advice(self) -> str:
        return ": ".join(self.problem or ())

    @property
    def summary(self) -> str:
        figures = f"{self.px_per_mm:.1f} px/mm, blur {self.blur_mm:.1f} mm, glare {self.glare:.0%}."
        measured = self.outline and not (self.flaw or self.flickers or self.reflection)
        return f"{figures} {self.advice or 'Good'}" if measured else self.advice


@dataclass(frozen=True, eq=False)
class SetUp:
    """The camera's picture, with a check of each pad."""

    picture: Picture = field(repr=False)
    pads: tuple[PadCheck, ...]
    mirrored: bool = False  # the camera's picture was, and this one has been turned round
    flicker: float = 0  # the share of the light that its dark bands lack

    @property
    def shared(self) -> bool:
        """Whether the shared pad is in view. It is then the only one that is checked."""
        return any(pad.seat == SHARED_PAD for pad in self.pads)
