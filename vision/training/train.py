"""Trains the counter: fine-tune a ResNet-18, prune it in steps, and fine-tune what is left.

The close-up network comes last. Each stage is saved in the work folder, as a checkpoint and as
ONNX. Run the same command again to carry on after an interruption.
"""

import argparse
import pickle
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
import torch
from torch import Tensor

from training.close_ups import close_up_loss, close_ups
from training.coach import Stage, teach
from training.export import export, export_close_up
from training.lessons import Lesson, lessons, loss
from training.masks import hand_masks
from training.model import FULL, SMALL, CloseUpNet, CounterNet, Shape, pretrained_weights, save
from training.photos import labelled
from training.props import Drawings, Props
from training.prune import prune
from training.studio import Studio
from training.textures import FOLDER, textures

Kept = TypeVar("Kept")
_NARROWER = Shape(7, ((44, 40, 36), (88, 80, 72), (184, 160, 144), (384, 288, 256)))
_NARROW = Shape(7, ((32, 32, 24), (72, 64, 56), (152, 128, 112), (304, 208, 176)))

STAGES = {
    Stage("resnet18", 1000, 8e-4): FULL,
    Stage("narrower", 300, 6e-4): _NARROWER,
    Stage("narrow", 400, 6e-4): _NARROW,
    Stage("small", 3000, 1e-3): SMALL,
    Stage("held-out", 24_000, 1e-3, trains_stem=False): SMALL,
    Stage("counter", 9000, 5e-4, sees_held_out=True, trains_stem=False): SMALL,
}
CLOSE_UP_STAGES = (
    Stage("rough-close-up", 2400, 1e-3),
    Stage("close-up", 19_000, 8e-4, trains_stem=False),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="the folder of training photographs")
    parser.add_argument("work", type=Path, help="a folder for checkpoints")
    parser.add_argument("--textures", type=Path, default=FOLDER, help="the folder of .sh3f files")
    parser.add_argument("--seed", type=int, default=1)
    stages = [stage.name for stage in (*STAGES, *CLOSE_UP_STAGES)]
    parser.add_argument("--until", choices=stages, help="the last stage")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(0)
    torch.manual_seed(args.seed)

    photos = labelled(args.photos)
    hands = [photo for photo in photos if not photo.circles]
    cut = _kept(args.work / "masks.pickle", lambda: hand_masks([hand.picture for hand in hands]))
    masks = {hand.name: mask for hand, mask in zip(hands, cut, strict=True)}
    dice = np.random.default_rng(args.seed)
    drawn = _kept(
        args.work / "drawings.pickle", lambda: Drawings.draw(dice, textures(args.textures))
    )

    def props(stage: Stage) -> Props:
        return Props([p for p in photos if stage.sees_held_out or not p.held_out], masks, drawn)

    courses = (course(props, args.seed, args.work) for course in (_counter, _close_up))
    for finished in chain(*courses):
        if finished.name == args.until:
            break


def _counter(props: Callable[[Stage], Props], seed: int, work: Path) -> Iterator[Stage]:
    net = CounterNet(FULL)
    net.load_state_dict(pretrained_weights(), strict=False)
    for number, (stage, shape) in enumerate(STAGES.items()):
        finished = work / f"{stage.name}.pt"
        if not finished.exists():
            batches = partial(_lessons, props(stage), [seed, number])
            if net.shape != shape:
                net = prune(net, shape, [lesson.pictures for lesson in islice(batches(0), 16)])
            teach(net, stage, batches, loss, work)
            export(net, finished.with_suffix(".onnx"))
            net.save(finished)
        net = CounterNet.load(finished)
        yield stage


def _close_up(props: Callable[[Stage], Props], seed: int, work: Path) -> Iterator[Stage]:
    net = CloseUpNet.pretrained()
    for number, stage in enumerate(CLOSE_UP_STAGES, len(STAGES)):
        finished = work / f"{stage.name}.pt"
        if not finished.exists():
            batches = partial(_close_ups, props(stage), [seed, number])
            teach(net, stage, batches, close_up_loss, work)
            export_close_up(net, finished.with_suffix(".onnx"))
            save(net.state_dict(), finished)
        net.load_state_dict(torch.load(finished))
        yield stage


def _lessons(props: Props, seed: list[int], start: int) -> Iterator[Lesson]:
    return lessons(Studio(props, np.random.default_rng([*seed, start])))


def _close_ups(props: Props, seed: list[int], start: int) -> Iterator[tuple[Tensor, Tensor]]:
    dice = np.random.default_rng([*seed, start])
    return close_ups(Studio(props, dice), dice)


def _kept(path: Path, make: Callable[[], Kept]) -> Kept:
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    kept: Kept = pickle.loads(path.read_bytes())
    return kept


if __name__ == "__main__":
    main()
