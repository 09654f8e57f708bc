"""The labelled photographs, and which of them are held out of training."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from spoof_vision.arrays import Picture
from spoof_vision.photo import read_photo

# Whole sources, so that a held-out hand, table top or currency is new to the networks.
HELD_OUT = ("israel-", "thai-", "lebanese-", "nuts-", "spread-hands-a")
HAND_STATES = ("palm", "fist", "back")
_DISCS = ("stones-", "draughts-", "pills-pushin")  # labelled as clutter, but any disc is a coin

# With its heap network, before they saw the held-out sources.
HELD_OUT_WEIGHTS = Path(__file__).with_name("held-out.onnx")


@dataclass(frozen=True)
class Photo:
    """One line of a folder's `labels.jsonl`."""

    path: Path
    source: str
    state: str
    coins: int
    circles: tuple[tuple[float, float, float], ...]
    in_hand: bool
    things: tuple[tuple[float, float, float], ...] = ()  # in a photograph of clutter
    least_showing: float = 1.0  # the share of the most hidden coin, in a simulated picture
    tone: int | None = None  # likewise
    light: str = ""  # in a simulated picture of the squares

    @property
    def name(self) -> str:
        return f"{self.source}/{self.path.name}"

    @property
    def held_out(self) -> bool:
        return self.source.startswith(HELD_OUT)

    @cached_property
    def picture(self) -> Picture:
        return read_photo(self.path)


def for_training(folder: Path) -> list[Photo]:
    return [photo for photo in labelled(folder) if not photo.source.startswith(_DISCS)]


def labelled(folder: Path) -> list[Photo]:
    lines = (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    return [
        Photo(
            folder / label["file"],
            label.get("source") or label["kind"],
            label["state"],
            label.get("coins", len(label.get("circles", ()))),
            tuple(map(tuple, label.get("circles", ()))),
            label.get("in_hand", False),
            tuple(map(tuple, label.get("things", ()))),
            1.0 if label.get("least_visible") is None else label["least_visible"],
            label.get("tone"),
            label.get("light", ""),
        )
        for label in map(json.loads, filter(str.strip, lines))
    ]
