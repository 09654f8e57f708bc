"""Trains the counter: fine-tune a ResNet-18, prune it in steps, and fine-tune what is left.

Each stage is saved in the work folder, as a checkpoint and as ONNX. Run the same command again
to carry on after an interruption.
"""

import argparse
import math
import pickle
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
import torch
from torch.utils.data import DataLoader, IterableDataset

from training.export import export
from training.lessons import Lesson, lessons, loss
from training.masks import hand_masks
from training.model import FULL, SMALL, CounterNet, Shape, pretrained_weights
from training.photos import labelled
from training.props import Drawings, Props
from training.prune import prune
from training.studio import Studio
from training.textures import FOLDER, textures

Kept = TypeVar("Kept")
_NARROWER = Shape(7, ((44, 40, 36), (88, 80, 72), (184, 160, 144), (384, 288, 256)))
_NARROW = Shape(7, ((32, 32, 24), (72, 64, 56), (152, 128, 112), (304, 208, 176)))
_SAVE_EVERY = 200
_WARM_UP = 40
_HEADS = ("side", "coarse", "fine", "maps", "hand")
# Twice as quick on a processor that has it, and far slower on one that does not.
_HALF_PRECISION = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


@dataclass(frozen=True)
class Stage:
    name: str
    shape: Shape
    steps: int
    rate: float
    sees_held_out: bool = False
    trains_stem: bool = True  # the first layer settles early, and is a quarter of the work


STAGES = (
    Stage("resnet18", FULL, 1000, 8e-4),
    Stage("narrower", _NARROWER, 300, 6e-4),
    Stage("narrow", _NARROW, 400, 6e-4),
    Stage("small", SMALL, 3000, 1e-3),
    Stage("held-out", SMALL, 24_000, 1e-3, trains_stem=False),
    Stage("counter", SMALL, 9000, 5e-4, sees_held_out=True, trains_stem=False),
)


class _Lessons(IterableDataset[Lesson]):
    def __init__(self, props: Props, seed: list[int]) -> None:
        self._studio = Studio(props, np.random.default_rng(seed))

    def __iter__(self) -> Iterator[Lesson]:
        return lessons(self._studio)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="the folder of training photographs")
    parser.add_argument("work", type=Path, help="a folder for checkpoints")
    parser.add_argument("--textures", type=Path, default=FOLDER, help="the folder of .sh3f files")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--until", choices=[stage.name for stage in STAGES], help="the last stage")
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

    net = CounterNet(FULL)
    net.load_state_dict(pretrained_weights(), strict=False)
    for number, stage in enumerate(STAGES):
        finished = args.work / f"{stage.name}.pt"
        if not finished.exists():
            props = Props(
                [p for p in photos if stage.sees_held_out or not p.held_out], masks, drawn
            )
            net = teach(net, stage, props, [args.seed, number], args.work)
            net.save(finished)
            export(net, finished.with_suffix(".onnx"))
        net = CounterNet.load(finished)
        if stage.name == args.until:
            break


def teach(net: CounterNet, stage: Stage, props: Props, seed: list[int], work: Path) -> CounterNet:
    if net.shape != stage.shape:
        samples = islice(_Lessons(props, seed), 16)
        net = prune(net, stage.shape, [lesson.pictures for lesson in samples])
    net.to(memory_format=torch.channels_last).train()
    for layer in (net.conv1, net.bn1):
        layer.requires_grad_(stage.trains_stem).train(stage.trains_stem)
    named = list(net.named_parameters())
    groups = [[p for name, p in named if name.startswith(_HEADS) == new] for new in (False, True)]
    optimiser = torch.optim.AdamW([{"params": g} for g in groups], weight_decay=0.03, fused=True)

    done, unfinished = 0, work / f"{stage.name}-unfinished.pt"
    if unfinished.exists():
        done, weights, momentum = torch.load(unfinished)
        net.load_state_dict(weights)
        optimiser.load_state_dict(momentum)
    loader = DataLoader(_Lessons(props, [*seed, done]), batch_size=None, num_workers=1)
    started, losses = time.monotonic(), []
    for step, lesson in enumerate(islice(loader, stage.steps - done), done + 1):
        pace = min(step / _WARM_UP, 0.51 + 0.5 * math.cos(math.pi * step / stage.steps))
        # The heads start from nothing, so they must move faster than the pretrained layers.
        for group, boost in zip(optimiser.param_groups, (1, 4), strict=True):
            group["lr"] = stage.rate * pace * boost
        optimiser.zero_grad()
        with torch.autocast("cpu", enabled=_HALF_PRECISION):
            maps, hands = net(lesson.pictures)
        wrongness = loss(maps.float(), hands.float(), lesson)
        wrongness.backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 5.0)
        optimiser.step()
        losses.append(wrongness.item())
        if step % _SAVE_EVERY == 0:
            part = unfinished.with_suffix(".part")
            torch.save((step, net.state_dict(), optimiser.state_dict()), part)
            part.replace(unfinished)
            recent, minutes = np.mean(losses[-_SAVE_EVERY:]), (time.monotonic() - started) / 60
            print(
                f"{stage.name} {step}/{stage.steps} loss {recent:.3f} {minutes:.1f} min", flush=True
            )
    return net


def _kept(path: Path, make: Callable[[], Kept]) -> Kept:
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    kept: Kept = pickle.loads(path.read_bytes())
    return kept


if __name__ == "__main__":
    main()
