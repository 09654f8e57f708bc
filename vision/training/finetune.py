"""Fine-tunes both of the counter's networks on the hands that players corrected at one table.

Those crops have a count but no positions, so the counter's own likeliest discs and heaps stand in
for them. Half of each batch is drawn scenes, answered as the untouched networks answer them, so
that they do not forget the rest of the world. A quarter of the crops are kept back to measure with.

What tells a palm from a fist or the back of a hand is left alone. A keyed 0 does not say which way
up the hand was, and a few dozen crops of one table's hands would undo what hundreds have taught.
"""

import argparse
import copy
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import prod
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional

from spoof_vision.arrays import Picture
from spoof_vision.counting.counter import STEADY_GLANCES, read_crop, tally
from spoof_vision.counting.heap import HEAP_WEIGHTS, Contents, Heap
from spoof_vision.counting.judge import Evidence
from spoof_vision.counting.network import (
    VIEWS,
    WEIGHTS,
    Network,
    heap_weights_beside,
)
from spoof_vision.draw.sprite import turned
from spoof_vision.pads.design import CROP_PX
from spoof_vision.reading import MOST_THAT_COUNT, State
from training.collage.cutouts import pick
from training.collage.degrade import degrade
from training.collage.scene import Example
from training.learning.batches import Batch, batch_of, loss
from training.learning.export import export, export_heap, unexport, unexport_heap
from training.learning.heap_batches import HeapBatch, example
from training.learning.model import Layer
from training.made import ALL_CASES, made
from training.measuring import rates
from training.measuring.samples import Sample, as_taken
from training.photos import labelled

FEWEST_CROPS = 20
_KEEP_BACK_EVERY = 4
_HALF_BATCH = 8
_RATE = 3e-5
_MOST_HEAPS = 4
_DISC_LAYERS = (
    "side",
    "coarse",
    "fine",
    "maps",
)  # nothing that is said of the hand depends on them
_SOME_TRACE = 0.02  # the least chance that the counter gives the keyed number

_CountedHeap = tuple[Picture, Heap, Contents]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corrections", type=Path, help="the folder that the table kept them in")
    parser.add_argument("tuned", type=Path, help="the ONNX file to write")
    parser.add_argument("--steps", type=int, default=300)
    args = parser.parse_args()
    try:
        crops = as_taken([photo for photo in labelled(args.corrections) if photo.path.exists()])
    except (OSError, ValueError) as error:
        parser.error(f"cannot read the corrections: {error}")
    # Test my table keeps fists too, in which no coin shows.
    crops = [replace(crop, coins=0) if crop.state == State.FIST else crop for crop in crops]
    if len(crops) < FEWEST_CROPS:
        parser.error(f"it takes {FEWEST_CROPS} corrected hands, and there are {len(crops)}")

    dice, shipped = np.random.default_rng(0), Network()
    kept_back = crops[::_KEEP_BACK_EVERY]
    to_learn = [crop for number, crop in enumerate(crops) if number % _KEEP_BACK_EVERY]
    scenes = [scene for crop in to_learn if (scene := _placed(shipped, crop))]
    heaps = [heap for crop in to_learn for heap in _heaps(shipped, crop)]
    if not (scenes and heaps):
        parser.error("the counter finds no trace of the keyed coins in any of these pictures")
    drawn = [sample for case in ALL_CASES for sample in made(case, dice, 20)]
    print(
        f"Learning from {len(scenes)} of {len(to_learn)} crops; measuring on {len(kept_back)} more."
    )
    _tune(scenes, drawn[::2], args.steps, dice, args.tuned)
    drawn_heaps = [heap for crop in drawn[::2] for heap in _heaps(shipped, crop)]
    _tune_heaps(heaps, drawn_heaps, args.steps, dice, heap_weights_beside(args.tuned))

    print(rates.HEADING)
    for title, samples in (("Your table", kept_back), ("Drawn scenes", drawn[1::2])):
        for when, network in (("before", shipped), ("after", Network(args.tuned))):
            results = [(sample, read_crop(network, sample.crop)) for sample in samples]
            print(rates.row(f"{title}, {when}", results))
    print('Use it only if "after" takes or guesses more hands, and takes no more of them wrongly.')
    print(f'To use it, put weights = "{args.tuned}" under [camera] in the settings,')
    print(f"and keep {heap_weights_beside(args.tuned).name} in the same folder.")


def _placed(network: Network, sample: Sample) -> Example | None:
    seen = Evidence.of([network.glance(sample.crop, view) for view in range(VIEWS)])
    if len(seen.peaks) < sample.coins:
        return None
    coins = [(p.coin.x, p.coin.y, p.coin.radius) for p in seen.peaks[: sample.coins]]
    return Example(sample.crop, seen.hand, seen.palm, coins)


def _heaps(network: Network, sample: Sample) -> list[_CountedHeap]:
    """Its heaps, with the keyed coins shared among them in the likeliest way."""
    glances = [network.glance(sample.crop, view) for view in range(STEADY_GLANCES)]
    seen = tally(network, sample.crop, glances).heaps[:_MOST_HEAPS]
    chances = [heap.chances() for heap in seen]
    ways = [
        way
        for way in product(range(MOST_THAT_COUNT + 1), repeat=len(seen))
        if min(sum(way), MOST_THAT_COUNT) == min(sample.coins, MOST_THAT_COUNT)
    ]
    odds = {way: prod(c[coins] for c, coins in zip(chances, way, strict=True)) for way in ways}
    # A coin that left no trace, or a slip of the finger, would teach it to see what is not there.
    if sum(odds.values()) < _SOME_TRACE:
        return []
    best = max(odds, key=odds.__getitem__)
    return [(sample.crop, s.heap, Contents(coins)) for s, coins in zip(seen, best, strict=True)]


def _tune_heaps(
    own: Sequence[_CountedHeap],
    drawn: Sequence[_CountedHeap],
    steps: int,
    dice: Generator,
    out: Path,
) -> None:
    def batch(heaps: Sequence[_CountedHeap]) -> HeapBatch:
        picked = (pick(dice, heaps) for _ in range(_HALF_BATCH))
        return HeapBatch.of(
            [example(dice, degrade(dice, crop, 0.3), heap, held, []) for crop, heap, held in picked]
        )

    net = unexport_heap(HEAP_WEIGHTS)
    untouched = copy.deepcopy(net)
    optimiser = torch.optim.Adam(net.parameters(), _RATE)
    for _ in range(steps):
        new, old = batch(own), batch(drawn)
        with torch.no_grad():
            scores, maps = untouched(old.pictures)
        now_scores, now_maps = net(old.pictures)
        forgetting = functional.cross_entropy(now_scores, scores.softmax(1))
        forgetting += functional.mse_loss(now_maps, maps)
        optimiser.zero_grad()
        learning = functional.cross_entropy(net(new.pictures)[0].flatten(1), new.contents)
        (learning + forgetting).backward()
        optimiser.step()
    export_heap(net, out)


def _varied(scene: Example, dice: Generator) -> Example:
    shape = turned(np.pi / 2 * dice.integers(4), dice.uniform(0.92, 1.05)) @ np.diag(
        [dice.choice([-1, 1]), 1]
    )
    matrix = np.column_stack([shape, CROP_PX / 2 - shape @ np.full(2, CROP_PX / 2)])
    picture = cv2.warpAffine(
        scene.picture, matrix, (CROP_PX, CROP_PX), borderMode=cv2.BORDER_REPLICATE
    )
    varied = Example(degrade(dice, picture) if dice.random() < 0.5 else picture, scene.hand)
    varied.palm = tuple(matrix @ (*scene.palm, 1)) if scene.palm else None
    for x, y, radius in scene.coins:
        across, down = matrix @ (x, y, 1)
        varied.note_coin(across, down, radius)
    return varied


def _tune(
    scenes: Sequence[Example], drawn: Sequence[Sample], steps: int, dice: Generator, out: Path
) -> None:
    net = unexport(WEIGHTS)  # it stays in eval mode: its batch norms are folded away
    untouched = copy.deepcopy(net)
    for name, weights in net.named_parameters():
        weights.requires_grad_(name.startswith(_DISC_LAYERS))
    optimiser = torch.optim.Adam(net.parameters(), _RATE)
    for _ in range(steps):
        own = batch_of([_varied(pick(dice, scenes), dice) for _ in range(_HALF_BATCH)])
        old = batch_of([_varied(Example(pick(dice, drawn).crop), dice) for _ in range(_HALF_BATCH)])
        with torch.no_grad():
            maps, hands = untouched(old.pictures)
            maps[:, : Layer.RADIUS].sigmoid_()
            # A count does not say that no coin has another under it, so that doubt is kept.
            own.maps[:, Layer.STACK] = untouched(own.pictures)[0][:, Layer.STACK].sigmoid()
        optimiser.zero_grad()
        for batch in (
            own,
            Batch(old.pictures, maps, hands.flatten(1).softmax(1), old.palm_known),
        ):
            loss(net, batch).backward()
        optimiser.step()
    export(net, out)


if __name__ == "__main__":
    main()
