"""Turns scenes into batches of heaps, and says how wrong the network was about one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from spoof_vision.arrays import Floats, Picture
from spoof_vision.counting.heap import HEAP_CELLS, HEAP_PX, Contents, Heap, bump, heaps_of
from spoof_vision.pads.design import CROP_PX
from spoof_vision.reading import MOST_THAT_COUNT, Coin
from training.collage.cutouts import any_way_up
from training.collage.occlusion import Circle
from training.collage.scene import Example, nearer
from training.collage.scenes import SceneMaker

_BATCH = 64
_MIXED_FROM = 6  # batches at a time, so that no one scene fills much of any
_LONE_COINS = 3  # from one scene, which may have dozens
_CELL_CENTRES = (np.arange(HEAP_CELLS, dtype=np.float32) + 0.5) * HEAP_PX / HEAP_CELLS

HeapExample = tuple[Floats, Contents, Floats]


@dataclass(frozen=True)
class HeapBatch:
    """Heaps, what is in each, and maps of the coins' centres and of how deep they lie."""

    pictures: Tensor
    contents: Tensor
    maps: Tensor

    @classmethod
    def of(cls, examples: Sequence[HeapExample]) -> "HeapBatch":
        pictures, contents, maps = (
            torch.from_numpy(np.array(x)) for x in zip(*examples, strict=True)
        )
        return cls(pictures.contiguous(memory_format=torch.channels_last), contents, maps)


def heap_batches(maker: SceneMaker, dice: Generator) -> Iterator[HeapBatch]:
    endless = (e for scene in iter(maker.scene_of_heaps, None) for e in examples_in(scene, dice))
    while True:
        examples = list(islice(endless, _BATCH * _MIXED_FROM))
        for first in range(_MIXED_FROM):
            yield HeapBatch.of(examples[first::_MIXED_FROM])


def heap_loss(net: nn.Module, batch: HeapBatch) -> Tensor:
    scores, maps = (answer.float() for answer in net(batch.pictures))
    contents = functional.cross_entropy(scores.flatten(1), batch.contents, label_smoothing=0.003)
    # A count alone says little about where to look. The maps teach that far sooner.
    centres, depths = (functional.pixel_shuffle(maps, 2) - batch.maps).square().mean((0, 2, 3))
    return contents + 12 * centres + 3 * depths


def examples_in(scene: Example, dice: Generator) -> Iterator[HeapExample]:
    """Each heap, aimed at no better than a glance aims."""
    found = [coin for coin, shown in scene.held if shown > dice.uniform(0.2, 0.5)]
    aimed = {_aim(dice, circle): circle for circle in found}
    discs = [[*aimed][n] for n in dice.permutation(len(aimed))]
    heaps = heaps_of(discs, dice.uniform(0.92, 1.18))
    coins: dict[Heap, list[Circle]] = {heap: [] for heap in heaps}
    owners = {aimed[disc]: heap for heap in heaps for disc in heap.discs}
    for coin, _ in scene.held:
        over = [other for other in found if nearer(coin, [other], 1)]
        if over:
            top = min(over, key=lambda other: np.hypot(other[0] - coin[0], other[1] - coin[1]))
            coins[owners[top]].append(coin)
    lone = 0
    for heap, held in coins.items():
        contents = Contents(min(len(held), MOST_THAT_COUNT))
        lone += contents is Contents.ONE
        enough = contents is Contents.ONE and lone > _LONE_COINS
        if not enough and all(0 < d.x < CROP_PX and 0 < d.y < CROP_PX for d in heap.discs):
            yield example(dice, scene.picture, heap, contents, held)
    for decoy in _decoys(scene, dice):
        heap = Heap((_aim(dice, decoy),), tuple(discs))
        yield example(dice, scene.picture, heap, Contents.NOTHING, [])


def example(
    dice: Generator, crop: Picture, heap: Heap, contents: Contents, coins: Sequence[Circle]
) -> HeapExample:
    window = heap.window(any_way_up(dice, 1, squash=0.94))
    maps = np.zeros((2, HEAP_CELLS, HEAP_CELLS), np.float32)
    for x, y, radius in coins:
        at = window @ (x, y, 1)
        maps[0] += bump(at)
        off = np.hypot(_CELL_CENTRES - at[0], _CELL_CENTRES[:, None] - at[1])
        maps[1] += np.clip((radius * np.hypot(*window[0, :2]) - off) / 4 + 0.5, 0, 1)
    return heap.cut_out(crop, window), contents, maps


def _aim(dice: Generator, circle: Circle) -> Coin:
    x, y, radius = circle
    across, down, size = dice.normal(0, 0.13 if dice.random() < 0.3 else 0.06, 3)
    return Coin(x + across * radius, y + down * radius, radius * np.exp(size * 0.8))


def _decoys(scene: Example, dice: Generator) -> list[Circle]:
    """Places with no coin, where a glance might think that it saw one."""
    decoys = [(x, y, float(np.clip(radius, 11, 33))) for x, y, radius in scene.clutter[:4]]
    if dice.random() < (0.35 if scene.held else 1):
        x, y = dice.normal(scene.palm or (CROP_PX / 2, CROP_PX / 2), 60).clip(0, CROP_PX)
        decoys.append((x, y, dice.uniform(11, 28)))
    discs = [coin for coin, _ in scene.held]
    return [decoy for decoy in decoys if not nearer(decoy, discs, 1.05)]
