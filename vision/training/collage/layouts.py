"""How simulated coins came to lie, kept apart from any picture of them."""

from dataclasses import dataclass

from spoof_vision.arrays import Floats
from spoof_vision.draw.coins import STERLING

THICKNESS_MM = {
    "1p": 1.65,
    "2p": 2.03,
    "5p": 1.89,
    "10p": 2.05,
    "20p": 1.7,
    "50p": 1.78,
    "£1": 2.8,
    "£2": 2.5,
}


@dataclass(frozen=True)
class LaidCoin:
    """One coin's place in millimetres, and the rotation that takes it there from lying flat."""

    kind: str
    at: Floats
    turn: Floats

    @property
    def radius(self) -> float:
        return STERLING[self.kind].across_mm / 2

    def moved(self, turn: Floats, to: Floats) -> "LaidCoin":
        return LaidCoin(self.kind, turn @ self.at + to, turn @ self.turn)


@dataclass(frozen=True)
class Resting:
    """A handful at rest, about the origin."""

    coins: list[LaidCoin]
    in_palm: bool
