"""What can be wrong with a pad itself. Plain values, which need neither OpenCV nor NumPy."""

from enum import StrEnum, auto


class Flaw(StrEnum):
    """A reason never to be sure of a pad, however clear its coins look."""

    TWO_COPIES = auto()
    TOO_SMALL = auto()
    TOO_LARGE = auto()
    NO_MARKERS = auto()

    @property
    def problem(self) -> tuple[str, str]:
        """What is wrong, and what to do."""
        return _PROBLEMS[self]


_PROBLEMS = {
    Flaw.TWO_COPIES: ("Two pads have this number", "give each seat its own"),
    Flaw.TOO_SMALL: ("Printed too small", "print it again at 100%"),
    Flaw.TOO_LARGE: ("Printed too large", "print it again at 100%"),
    Flaw.NO_MARKERS: ("Markers trimmed or covered", "keep their white margins whole"),
}
