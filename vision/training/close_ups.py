"""Turns scenes into batches of close-ups, and says how wrong the network was about one."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from spoof_vision.arrays import Floats
from spoof_vision.close_up import Kind, cut_out
from spoof_vision.draw.sprite import turned
from spoof_vision.pad import CROP_PX
from spoof_vision.reading import Coin
from training.pile import Circle
from training.props import pick
from training.scene import Scene, nearer
from training.studio import Studio

_BATCH = 96
_PLAIN_COINS = 3  # from one scene, so that a heap of them does not drown the stacks


def close_ups(studio: Studio, dice: Generator) -> Iterator[tuple[Tensor, Tensor]]:
    discs = _discs(studio, dice)
    while True:
        pictures, kinds = zip(*islice(discs, _BATCH), strict=True)
        batch = torch.from_numpy(np.stack(pictures))
        yield batch.contiguous(memory_format=torch.channels_last), torch.tensor(kinds)


def close_up_loss(net: nn.Module, lesson: tuple[Tensor, Tensor]) -> Tensor:
    pictures, kinds = lesson
    return functional.cross_entropy(net(pictures).flatten(1).float(), kinds, label_smoothing=0.004)


def _discs(studio: Studio, dice: Generator) -> Iterator[tuple[Floats, Kind]]:
    while True:
        scene = studio.scene(for_close_ups=True)
        plain = [coin for coin in scene.coins if coin not in scene.stacks]
        for kind, circles in (
            (Kind.NOTHING, _decoys(scene, dice)),
            (Kind.COIN, dice.permutation(plain)[:_PLAIN_COINS]),
            (Kind.STACK, [coin for coin in scene.coins if coin in scene.stacks]),
            (Kind.LOOKALIKE, scene.lookalikes[:2]),
        ):
            for x, y, radius in circles:
                # No better aimed than a glance aims it.
                across, down, size = dice.normal(0, dice.choice([0.05, 0.05, 0.12]), 3)
                disc = Coin(x + across * radius, y + down * radius, radius * np.exp(size))
                if 0 < disc.x < CROP_PX and 0 < disc.y < CROP_PX:
                    yield cut_out(scene.picture, disc), kind


def _decoys(scene: Scene, dice: Generator) -> list[Circle]:
    """Places with no coin, where a glance might think that it saw one."""
    decoys = [(x, y, float(np.clip(radius, 11, 33))) for x, y, radius in scene.litter[:2]]
    if scene.coins and dice.random() < 0.2:
        x, y, radius = pick(dice, scene.coins)
        across, down = turned(dice.uniform(0, 7)) @ (radius * dice.uniform(0.8, 2), 0)
        decoys.append((x + across, y + down, radius * dice.uniform(0.7, 1.1)))
    if dice.random() < 0.2:
        x, y = dice.normal(scene.palm or (CROP_PX / 2, CROP_PX / 2), 50)
        decoys.append((x, y, dice.uniform(11, 28)))
    discs = scene.coins + scene.lookalikes
    return [d for d in decoys if not nearer(d, discs, 0.4) and not nearer(d, scene.stacks, 0.8)]
