"""Trains the two networks that read the squares, on photographs and what `training.render` made.

Run the same command again to carry on after an interruption. It never sees the held-out sources.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from spoof_vision.counting.squares import DISC_PX, SWEEP_PX
from training.arguments import parser_for
from training.collage.stills import load_shards, save_shard
from training.collage.textures import textures
from training.learning.export import with_quick_stem, write
from training.learning.stage import Schedule, run_stage
from training.masks import kept_masks
from training.photos import for_training
from training.squares import lessons
from training.squares.collages import CollageMaker
from training.squares.model import DiscNet, SweepNet
from training.squares.props import Props

_SHARDS, _PADS, _TRAYS = 20, 3200, 700
_SWEEP, _DISC = Schedule("sweep", 14_000, 4e-3), Schedule("disc", 30_000, 3e-3)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--shards", type=int, default=_SHARDS, help="of collages")
    parser.add_argument("--steps", type=int, help="for each network, to try the command out")
    args = parser.parse_args()
    cv2.setNumThreads(0)
    torch.manual_seed(args.seed)
    _make_lessons(args)
    for net, stage, batches, loss, side_px, outputs in (
        (
            SweepNet(),
            _SWEEP,
            lessons.sweep_batches,
            lessons.sweep_loss,
            SWEEP_PX,
            ["maps", "whole"],
        ),
        (DiscNet(), _DISC, lessons.disc_batches, lessons.disc_loss, DISC_PX, ["holds"]),
    ):
        if not (weights := args.work / f"{stage.name}.onnx").exists():
            _train(net, replace(stage, steps=args.steps or stage.steps), batches, loss, args)
            write(with_quick_stem(net), side_px, outputs, weights, any_size=False)


def _make_lessons(args: argparse.Namespace) -> None:
    """Once, since making a collage takes longer than learning from it ten times."""
    sweeps, discs = args.work / "sweep-lessons", args.work / "disc-lessons"
    names = [f"{number:03}.pickle" for number in range(args.shards)]
    if all((discs / name).exists() for name in names):
        return
    photos = for_training(args.photos)
    masks, seen = kept_masks(photos, args.work), [photo for photo in photos if not photo.held_out]
    props = Props(np.random.default_rng(args.seed), seen, masks, textures(args.textures), args.work)
    for folder in (sweeps, discs):
        folder.mkdir(exist_ok=True)
    for number, name in enumerate(names):
        if not (discs / name).exists():
            maker = CollageMaker(props, dice := np.random.default_rng([args.seed, number]))
            swept: list[lessons.SweepLesson] = []
            close: list[lessons.DiscLesson] = []
            for _ in range(_PADS):
                swept.append(lessons.SweepLesson.of(pad := maker.pad()))
                close += lessons.disc_lessons(pad, dice)
            for _ in range(_TRAYS):
                close += lessons.disc_lessons(maker.tray(), dice)
            save_shard(swept, sweeps / name)
            save_shard(close, discs / name)
            print(f"collages {number + 1}/{args.shards}", flush=True)


def _train(
    net: nn.Module,
    stage: Schedule,
    batches: Callable[[list[Any], Generator], Iterator[list[Tensor]]],
    loss: Callable[[nn.Module, list[Tensor]], Tensor],
    args: argparse.Namespace,
) -> None:
    taught = load_shards(args.work / f"{stage.name}-lessons")

    def from_step(step: int) -> Iterator[list[Tensor]]:
        return batches(taught, np.random.default_rng([args.seed, step]))

    run_stage(net, stage, from_step, loss, args.work)


if __name__ == "__main__":
    main()
