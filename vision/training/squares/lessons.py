"""Turns collages into what each network should answer, and says how wrong it was."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from spoof_vision.arrays import Floats, Picture
from spoof_vision.counting.squares import (
    DISC_PX,
    SWEEP_CELL_PX,
    SWEEP_CELLS,
    Holds,
    Map,
    for_a_close_look,
    for_a_sweep,
    halved,
    window,
)
from spoof_vision.pads.design import CROP_PX, USUAL_RADIUS_PX
from training.collage.occlusion import Circle, tell_apart
from training.collage.scene import nearer
from training.squares.collages import LEAST_SHOWING, Collage

_ASTRAY_PX = 3  # how far a sweep may be from a disc's centre
_CELL_CENTRES = (np.arange(SWEEP_CELLS, dtype=np.float32) + 0.5) * SWEEP_CELL_PX
_PEAK_PX = 7.0


@dataclass(frozen=True)
class SweepLesson:
    small: Picture
    maps: Floats
    whole: tuple[float, float, float]  # whether it is a pad, and the heading if that is known

    @classmethod
    def of(cls, collage: Collage) -> "SweepLesson":
        maps = np.zeros((len(Map), SWEEP_CELLS, SWEEP_CELLS), np.float16)
        for x, y, radius in _told_apart(collage):
            across, down = (np.exp(-(((_CELL_CENTRES - at) / _PEAK_PX) ** 2) / 2) for at in (x, y))
            # Flat on top, so that a disc between four cells peaks as high as any other.
            peak = np.minimum(1, 1.3 * np.outer(down, across))
            maps[Map.RADIUS][peak > maps[Map.DISC]] = np.log(radius / USUAL_RADIUS_PX)
            maps[Map.DISC] = np.maximum(maps[Map.DISC], peak * (peak > 1e-3))
        for layer, mask in ((Map.COVER, collage.cover), (Map.GLARE, collage.glare)):
            maps[layer] = cv2.resize(mask, maps.shape[1:], interpolation=cv2.INTER_AREA) / 255
        across_, down_ = collage.heading or (0, 0)
        return cls(halved(collage.picture), maps, (collage.is_a_pad, across_, down_))


@dataclass(frozen=True)
class DiscLesson:
    window: Picture  # with room to go astray
    holds: Holds


def disc_lessons(collage: Collage, dice: Generator) -> Iterator[DiscLesson]:
    def lesson(x: float, y: float, holds: Holds) -> DiscLesson:
        return DiscLesson(window(collage.picture, x, y, DISC_PX + 2 * _ASTRAY_PX), holds)

    shown = dict(zip(collage.discs, collage.showing, strict=True))
    for disc in _told_apart(collage):
        others = [other for other in shown if other != disc and nearer(disc, [other], 0.98)]
        if not others and shown[disc] > 0.9:
            yield lesson(*disc[:2], Holds.ONE)
        elif others and max(shown[other] for other in others) >= LEAST_SHOWING:
            pull = dice.uniform(0, 0.5) if nearer(disc, others[:1], 0.35) else 0
            x, y = np.add(disc[:2], pull * np.subtract(others[0], disc)[:2])
            yield lesson(x, y, Holds.MORE)
    anywhere = dice.uniform(20, CROP_PX - 20, (int(dice.random() < 0.15), 2))
    for x, y in [*collage.decoys, *anywhere] if collage.is_a_pad else ():
        if 0 < min(x, y) < max(x, y) < CROP_PX and not nearer((x, y, 4), collage.discs, 1):
            yield lesson(x, y, Holds.NOTHING)


def sweep_batches(lessons: Sequence[SweepLesson], dice: Generator) -> Iterator[list[Tensor]]:
    while True:
        chosen = [lessons[number] for number in dice.integers(len(lessons), size=48)]
        pictures = _pictures([for_a_sweep(_recoloured(dice, lesson.small)) for lesson in chosen])
        maps = torch.from_numpy(np.stack([lesson.maps for lesson in chosen])).float()
        whole = torch.tensor([lesson.whole for lesson in chosen], dtype=torch.float32)
        if dice.random() < 0.5:
            pictures, maps, whole = pictures.flip(3), maps.flip(3), whole * torch.tensor([1, -1, 1])
        yield [pictures, maps, whole]


def sweep_loss(net: nn.Module, batch: list[Tensor]) -> Tensor:
    pictures, wanted, whole = batch
    packed, guessed = (answer.float() for answer in net(pictures))
    maps, guessed, is_a_pad = functional.pixel_shuffle(packed, 2), guessed.flatten(1), whole[:, 0]
    logits, chances = maps[:, : Map.RADIUS], wanted[:, : Map.RADIUS]
    cells = functional.binary_cross_entropy_with_logits(logits, chances, reduction="none")
    # Peaks are learned with a focal loss, so that the empty cells do not drown them.
    peaks = cells[:, Map.DISC] * (logits.sigmoid() - chances)[:, Map.DISC].square()
    radius = (maps[:, Map.RADIUS] - wanted[:, Map.RADIUS]).abs() * wanted[:, Map.DISC]
    areas = 0.02 * cells[:, Map.COVER] + 0.03 * cells[:, Map.GLARE]
    on_pads = (peaks + areas + 0.15 * radius).sum((1, 2)) * is_a_pad
    heading = (guessed - whole)[:, 1:].square().sum(1) * whole[:, 1:].any(1)
    pad = functional.binary_cross_entropy_with_logits(guessed[:, 0], is_a_pad)
    return (on_pads + heading).mean() + pad


def disc_batches(lessons: Sequence[DiscLesson], dice: Generator) -> Iterator[list[Tensor]]:
    while True:
        chosen = [lessons[number] for number in dice.integers(len(lessons), size=96)]
        corners = dice.binomial(2 * _ASTRAY_PX, 0.5, (len(chosen), 2))
        windows = (
            _recoloured(dice, lesson.window[top : top + DISC_PX, left : left + DISC_PX])
            for lesson, (top, left) in zip(chosen, corners, strict=True)
        )
        pictures = _pictures([for_a_close_look(seen) for seen in windows])
        pictures = pictures.flip([axis for axis in (2, 3) if dice.random() < 0.5])
        if dice.random() < 0.5:
            pictures = pictures.mT.contiguous(memory_format=torch.channels_last)
        yield [pictures, torch.tensor([lesson.holds for lesson in chosen])]


def disc_loss(net: nn.Module, batch: list[Tensor]) -> Tensor:
    pictures, holds = batch
    return functional.cross_entropy(net(pictures).float().flatten(1), holds)


def _told_apart(collage: Collage) -> list[Circle]:
    return tell_apart(collage.discs, collage.showing)[0]


def _recoloured(dice: Generator, picture: Picture) -> Picture:
    """Each lesson is learned a dozen times, and must not be known by its colours."""
    return cv2.transform(picture, np.eye(3) * dice.uniform(0.8, 1.1) + dice.normal(0, 0.04, (3, 3)))


def _pictures(levelled: list[Floats]) -> Tensor:
    return torch.from_numpy(np.stack(levelled)).permute(0, 3, 1, 2)
