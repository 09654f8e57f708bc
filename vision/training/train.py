"""Trains the counter's two networks, on photographs and on what `training.render` has made.

The first is a ResNet-18 that is fine-tuned, pruned in steps, and fine-tuned again. The second
counts heaps. Each stage is saved in the work folder, as a checkpoint and as ONNX. Run the same
command again to carry on after an interruption. Only each network's last stage sees the
held-out sources.
"""

import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from spoof_vision.arrays import Picture
from training.arguments import parser_for
from training.collage.cutouts import Cutouts, Drawings
from training.collage.scenes import SceneMaker
from training.collage.stills import Simulated
from training.collage.textures import textures
from training.learning.batches import BATCH, Batch, batches, loss
from training.learning.export import (
    export,
    export_heap,
    restore_batch_norms,
    unexport,
    unexport_heap,
)
from training.learning.heap_batches import HeapBatch, heap_batches, heap_loss
from training.learning.model import (
    FULL,
    SMALL,
    CounterNet,
    HeapNet,
    Widths,
    pretrained_weights,
    save,
)
from training.learning.stage import Schedule, run_stage
from training.masks import kept_masks
from training.photos import Photo, for_training
from training.prune import prune

Kept = TypeVar("Kept")
_NARROWER = Widths(7, ((44, 40, 36), (88, 80, 72), (184, 160, 144), (384, 288, 256)))
_NARROW = Widths(7, ((32, 32, 24), (72, 64, 56), (152, 128, 112), (304, 208, 176)))

STAGES = {
    Schedule("resnet18", 1000, 8e-4): FULL,
    Schedule("narrower", 300, 6e-4): _NARROWER,
    Schedule("narrow", 400, 6e-4): _NARROW,
    Schedule("small", 3000, 1e-3): SMALL,
    Schedule("rough-counter", 30_000, 1e-3, trains_stem=False): SMALL,
    Schedule("held-out", 6500, 7e-4, trains_stem=False): SMALL,
    Schedule("counter", 2500, 3e-4, sees_held_out=True, trains_stem=False): SMALL,
}
HEAP_STAGES = (
    Schedule("rough-heap", 20_000, 1e-3),
    Schedule("held-out.heap", 1500, 3e-4, trains_stem=False),
    Schedule("heap", 300, 1e-4, sees_held_out=True, trains_stem=False),
)


def main() -> None:
    parser = parser_for(__doc__)
    stages = [stage.name for stage in (*HEAP_STAGES, *STAGES)]
    parser.add_argument("--until", choices=stages, help="the last stage")
    parser.add_argument(
        "--start-from",
        type=Path,
        nargs=2,
        metavar=("COUNTER", "HEAP"),
        help="exported weights, which take the place of the stages up to the rough ones",
    )
    parser.add_argument("--steps", type=int, help="for every stage, to try the command out")
    args = parser.parse_args()
    simulated = Simulated.load(args.work)
    if not (simulated.layouts and simulated.hands and simulated.trays):
        parser.error(f"{args.work} has no simulated scenes: run training.render first")
    cv2.setNumThreads(0)
    torch.manual_seed(args.seed)

    photos = for_training(args.photos)
    masks = kept_masks(photos, args.work)
    dice = np.random.default_rng(args.seed)
    drawn = _kept(
        args.work / "drawings.pickle", lambda: Drawings.draw(dice, textures(args.textures))
    )
    run = _Run(photos, masks, drawn, simulated, args.seed, args.work, args.steps)
    counter, heap = args.start_from or (None, None)
    for finished in chain(run.heap(heap), run.counter(counter)):
        if finished.name == args.until:
            break


@dataclass(frozen=True)
class _Run:
    """What every stage shares. Each network's method yields its stages as they are finished."""

    photos: list[Photo]
    masks: dict[str, Picture]
    drawn: Drawings
    simulated: Simulated
    seed: int
    work: Path
    steps: int | None

    def counter(self, start: Path | None) -> Iterator[Schedule]:
        if start:
            net = unexport(start)
            restore_batch_norms(net, self._pictures(self._batches))
        else:
            net = CounterNet(FULL)
            net.load_state_dict(pretrained_weights(), strict=False)
        for stage, shape in [*STAGES.items()][-2 if start else 0 :]:
            finished = self.work / f"{stage.name}.pt"
            if not finished.exists():
                if net.shape != shape:
                    net = prune(net, shape, self._pictures(self._batches).split(BATCH))
                scenes = partial(self._batches, stage)
                run_stage(net, self._shortened(stage), scenes, loss, self.work)
                export(net, finished.with_suffix(".onnx"))
                net.save(finished)
            net = CounterNet.load(finished)
            yield stage

    def heap(self, start: Path | None) -> Iterator[Schedule]:
        net = unexport_heap(start) if start else HeapNet.pretrained()
        if start:
            restore_batch_norms(net, self._pictures(self._heap_batches))
        for stage in HEAP_STAGES[-2 if start else 0 :]:
            finished = self.work / f"{stage.name}.pt"
            if not finished.exists():
                heaps = partial(self._heap_batches, stage)
                run_stage(net, self._shortened(stage), heaps, heap_loss, self.work)
                export_heap(net, finished.with_suffix(".onnx"))
                save(net.state_dict(), finished)
            net.load_state_dict(torch.load(finished))
            yield stage

    def _shortened(self, stage: Schedule) -> Schedule:
        return replace(stage, steps=self.steps or stage.steps)

    def _pictures(self, source: Callable[[Schedule, int], Iterator[Batch | HeapBatch]]) -> Tensor:
        return torch.cat(
            [batch.pictures for batch in islice(source(Schedule("sample", 0, 0), 0), 12)]
        )

    def _batches(self, stage: Schedule, start: int) -> Iterator[Batch]:
        return batches(self._maker(stage, self._dice(stage, start)))

    def _heap_batches(self, stage: Schedule, start: int) -> Iterator[HeapBatch]:
        dice = self._dice(stage, start)
        return heap_batches(self._maker(stage, dice), dice)

    def _maker(self, stage: Schedule, dice: Generator) -> SceneMaker:
        photos = [photo for photo in self.photos if stage.sees_held_out or not photo.held_out]
        return SceneMaker(Cutouts(photos, self.masks, self.drawn), self.simulated, dice)

    def _dice(self, stage: Schedule, start: int) -> Generator:
        return np.random.default_rng([self.seed, start, *stage.name.encode()])


def _kept(path: Path, make: Callable[[], Kept]) -> Kept:
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    kept: Kept = pickle.loads(path.read_bytes())
    return kept


if __name__ == "__main__":
    main()
