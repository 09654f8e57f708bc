"""Turns scenes into batches, and says how wrong the network was about one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from spoof_vision.arrays import Floats
from spoof_vision.counting.network import CELL_PX, CELLS, HandShape, prepare
from spoof_vision.pads.design import CROP_PX, USUAL_RADIUS_PX
from training.collage.scene import Example
from training.collage.scenes import SceneMaker
from training.learning.model import Layer

BATCH = 24
_CELL_CENTRES = np.arange(CELLS, dtype=np.float32)


@dataclass(frozen=True)
class Batch:
    pictures: Tensor
    maps: Tensor
    hands: Tensor
    palm_known: Tensor


def batches(maker: SceneMaker) -> Iterator[Batch]:
    while True:
        yield batch_of([maker.scene() for _ in range(BATCH)])


def batch_of(scenes: Sequence[Example]) -> Batch:
    pictures = torch.from_numpy(np.stack([prepare(scene.picture) for scene in scenes]))
    return Batch(
        pictures.contiguous(memory_format=torch.channels_last),
        torch.from_numpy(np.stack([_maps(scene) for scene in scenes])),
        torch.tensor([scene.hand for scene in scenes]),
        torch.tensor([scene.hand is HandShape.NONE or bool(scene.palm) for scene in scenes]),
    )


def loss(net: nn.Module, batch: Batch) -> Tensor:
    maps, hands = (answer.float() for answer in net(batch.pictures))
    logits, wanted = maps[:, : Layer.RADIUS], batch.maps[:, : Layer.RADIUS]
    cells = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    # Peaks are learned with a focal loss, so that the empty cells do not drown them. A stack
    # is learned with a plain one, so that the answer is a true chance.
    peaks = (cells * (logits.sigmoid() - wanted).square()).sum((2, 3))
    near_disc = wanted[:, Layer.DISC]
    stacks = 1.2 * (cells[:, Layer.STACK] * near_disc.square()).sum((1, 2))
    # A heap of twenty coins must not outweigh twenty hands of one.
    crowd = (near_disc.sum((1, 2)) / 25).clamp(min=1)
    discs = (peaks[:, Layer.DISC] + stacks) / crowd
    palms = 0.04 * peaks[:, Layer.PALM] * batch.palm_known
    radius = (maps[:, Layer.RADIUS] - batch.maps[:, Layer.RADIUS]).abs() * near_disc
    hand = functional.cross_entropy(hands.flatten(1), batch.hands, label_smoothing=0.01)
    return (discs + palms).mean() + radius.sum() / (near_disc.sum() + 1) + 3 * hand


def _maps(scene: Example) -> Floats:
    maps = np.zeros((len(Layer), CELLS, CELLS), np.float32)
    for disc in scene.coins:
        # A coin whose centre is just out of view peaks at the edge, where it is asked about.
        x, y = np.clip(disc[:2], CELL_PX / 2, CROP_PX - CELL_PX / 2)
        peak = _peak(x, y, 0.85)
        nearest = peak > maps[Layer.DISC]
        maps[Layer.DISC][nearest] = peak[nearest]
        maps[Layer.STACK][nearest] = disc in scene.stacks
        maps[Layer.RADIUS][nearest] = np.log(disc[2] / USUAL_RADIUS_PX)
    if scene.palm:
        maps[Layer.PALM] = _peak(*scene.palm, 3.0)
    return maps


def _peak(x: float, y: float, spread_cells: float) -> Floats:
    across, down = (
        np.exp(-(((_CELL_CENTRES + 0.5 - at / CELL_PX) / spread_cells) ** 2) / 2) for at in (x, y)
    )
    # Flat on top, so that a coin between four cells peaks as high as one in the middle of a cell.
    peak = np.minimum(1, 1.25 * np.outer(down, across))
    return np.where(peak > 1e-3, peak, 0)  # the far tail is denormal, and slow to compute with
