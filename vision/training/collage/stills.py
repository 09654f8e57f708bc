"""Path-traced pictures and what is truly in them, as they are kept on disk."""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spoof_vision.arrays import Picture, Point
from spoof_vision.counting.network import HandShape
from training.collage.layouts import Resting
from training.collage.occlusion import Circle

ARM_PX_PER_MM = 0.8  # of a still that holds a whole forearm


@dataclass(frozen=True)
class Still:
    """One path-traced crop."""

    picture: Picture
    above_table: Picture  # a mask of all but the table
    kind: str  # what the player was doing
    hand: HandShape
    coins: list[Circle]  # all of them, whether they show or not
    showing: list[float]  # the share of each that does
    palm: Point | None = None
    tone: int | None = None
    heading: Point | None = None  # the way that the fingers point, across and down the picture


@dataclass(frozen=True)
class FilmedLaying:
    """Coins being laid one to a square, or an empty palm, under one camera and one light."""

    seat: int
    bare: Still
    fist: Still
    reaching: list[Still]  # the hand over the pad, as it lays each coin
    laid: list[Still]  # and the pad after each, with the hand gone


@dataclass(frozen=True)
class Simulated:
    """All that `training.render` made to be learned from."""

    layouts: list[Resting]
    hands: list[Still]
    trays: list[Still]

    @classmethod
    def load(cls, work: Path) -> "Simulated":
        return cls(*(load_shards(work / name) for name in ("layouts", "hands", "trays")))


def save_shard(things: object, path: Path) -> None:
    """Whole or not at all."""
    part = path.with_suffix(".part")
    part.write_bytes(pickle.dumps(things))
    part.replace(path)


def load_shards(folder: Path) -> list[Any]:
    shards = sorted(folder.glob("*.pickle"))
    return [thing for shard in shards for thing in pickle.loads(shard.read_bytes())]
