"""One stage of training, which carries on from its last checkpoint if it was interrupted."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, IterableDataset

from training.learning.model import save

Batch = TypeVar("Batch")
_SAVE_EVERY = 100
_WARM_UP = 40
_HEADS = ("side", "coarse", "fine", "maps", "hand", "contents")
_STEM = ("conv1", "bn1")
# Twice as quick on a processor that has it, and far slower on one that does not.
_HALF_PRECISION = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


@dataclass(frozen=True)
class Schedule:
    """How long and how fast to train."""

    name: str
    steps: int
    rate: float
    sees_held_out: bool = False
    trains_stem: bool = True  # the first layer settles early, and is a quarter of the work


@dataclass
class _Stream(IterableDataset[Batch]):
    batches: Callable[[int], Iterator[Batch]]
    start: int

    def __iter__(self) -> Iterator[Batch]:
        return self.batches(self.start)


def run_stage(
    net: nn.Module,
    stage: Schedule,
    batches: Callable[[int], Iterator[Batch]],
    loss: Callable[[nn.Module, Batch], Tensor],
    work: Path,
) -> None:
    """`batches` is given the step to start at, so that a resumed stage sees new scenes."""
    net.to(memory_format=torch.channels_last).train()
    for layer in map(net.get_submodule, _STEM):
        layer.requires_grad_(stage.trains_stem).train(stage.trains_stem)
    named = list(net.named_parameters())
    groups = [[p for name, p in named if name.startswith(_HEADS) == new] for new in (False, True)]
    optimiser = torch.optim.AdamW([{"params": g} for g in groups], weight_decay=0.03, fused=True)

    done, unfinished = 0, work / f"{stage.name}-unfinished.pt"
    if unfinished.exists():
        done, weights, momentum = torch.load(unfinished)
        net.load_state_dict(weights)
        optimiser.load_state_dict(momentum)
    loader = DataLoader(_Stream(batches, done), batch_size=None, num_workers=1)
    started, losses = time.monotonic(), []
    for step, batch in enumerate(islice(loader, stage.steps - done), done + 1):
        pace = min(step / _WARM_UP, 0.51 + 0.5 * math.cos(math.pi * step / stage.steps))
        # The heads start from nothing, so they must move faster than the pretrained layers.
        for group, boost in zip(optimiser.param_groups, (1, 4), strict=True):
            group["lr"] = stage.rate * pace * boost
        optimiser.zero_grad()
        with torch.autocast("cpu", enabled=_HALF_PRECISION):
            wrongness = loss(net, batch)
        wrongness.backward()
        nn.utils.clip_grad_norm_(net.parameters(), 5.0)
        optimiser.step()
        losses.append(wrongness.item())
        if step % _SAVE_EVERY == 0:
            save((step, net.state_dict(), optimiser.state_dict()), unfinished)
            recent, minutes = np.mean(losses[-_SAVE_EVERY:]), (time.monotonic() - started) / 60
            print(
                f"{stage.name} {step}/{stage.steps} loss {recent:.3f} {minutes:.1f} min", flush=True
            )
