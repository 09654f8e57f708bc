"""The networks: a ResNet-18 of any width for a whole pad, and the start of one for a heap."""

from collections.abc import Mapping
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from spoof_vision.counting.heap import Contents
from spoof_vision.counting.network import HandShape

PRETRAINED = "timm/resnet18.a1_in1k"
HEAD_WIDTH = 24


class Layer(IntEnum):
    """The whole-pad network's maps, in the order that `Network.glance` reads them."""

    DISC = 0  # peaks at the centre of each coin, button or token
    PALM = 1  # peaks in the middle of a hand
    # The rest describe a disc, and mean nothing where there is none.
    STACK = 2  # the chance that another coin is buried under it
    RADIUS = 3  # as the logarithm of its ratio to the usual one


class Widths(NamedTuple):
    stem: int  # the first kernel's side
    # For each stage: the channels between its blocks, then those inside each of the two.
    widths: tuple[tuple[int, int, int], ...]


FULL = Widths(7, ((64, 64, 64), (128, 128, 128), (256, 256, 256), (512, 512, 512)))
# OpenCV 5 is twice as quick on multiples of 32 channels.
SMALL = Widths(5, ((32, 32, 24), (64, 64, 32), (128, 96, 96), (256, 160, 128)))


class Block(nn.Module):
    def __init__(self, before: int, inside: int, after: int, stride: int) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(before, inside, 3, stride, 1, bias=False)
        self.bn1 = nn.BatchNorm2d(inside)
        self.conv2 = nn.Conv2d(inside, after, 3, 1, 1, bias=False)
        self.bn2 = nn.BatchNorm2d(after)
        self.downsample = _conv(before, after, 1, stride) if stride > 1 else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        change = self.bn2(self.conv2(self.bn1(self.conv1(x)).relu_()))
        return torch.relu_(change + self.downsample(x))


class Backbone(nn.Module):
    """Named as timm names it, so that the pretrained weights load as they are."""

    def __init__(self, shape: Widths) -> None:
        super().__init__()
        before = shape.widths[0][0]
        self.conv1 = nn.Conv2d(3, before, shape.stem, 2, shape.stem // 2, bias=False)
        self.bn1 = nn.BatchNorm2d(before)
        for stage, (after, first, second) in enumerate(shape.widths, 1):
            blocks = Block(before, first, after, min(stage, 2)), Block(after, second, after, 1)
            self.add_module(f"layer{stage}", nn.Sequential(*blocks))
            before = after

    def stages(self, x: Tensor) -> list[Tensor]:
        outputs = [_stem(self, x)]
        for stage in range(1, 5):
            outputs.append(self.get_submodule(f"layer{stage}")(outputs[-1]))
        return outputs[1:]


class CounterNet(Backbone):
    def __init__(self, shape: Widths) -> None:
        super().__init__(shape)
        self.shape, widths = shape, shape.widths
        wide = 2 * HEAD_WIDTH
        self.side = nn.ModuleList(
            _conv(stage[0], width, 1)
            for stage, width in zip(widths, (HEAD_WIDTH, wide, wide, wide), strict=True)
        )
        self.coarse = _conv(wide, HEAD_WIDTH, 3)
        self.fine = _conv(HEAD_WIDTH, HEAD_WIDTH, 3)
        self.maps = nn.Conv2d(HEAD_WIDTH, len(Layer), 1)
        self.hand = nn.Conv2d(widths[-1][0], len(HandShape), 1)
        # Nearly every cell is empty; saying so at the start spares the pretrained weights.
        nn.init.constant_(self.maps.get_parameter("bias")[: Layer.STACK], -4.0)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        stages = self.stages(x)
        by4, by8, by16, by32 = (side(s) for side, s in zip(self.side, stages, strict=True))
        coarse = self.coarse((by8 + _double(by16 + _double(by32))).relu())
        maps = self.maps(self.fine((by4 + _double(coarse)).relu()).relu())
        return maps, self.hand(functional.adaptive_avg_pool2d(stages[-1], 1))

    def save(self, path: Path) -> None:
        save({**self.shape._asdict(), "weights": self.state_dict()}, path)

    @classmethod
    def load(cls, path: Path) -> "CounterNet":
        saved = torch.load(path)
        net = cls(Widths(saved["stem"], saved["widths"]))
        net.load_state_dict(saved["weights"])
        return net


class HeapNet(nn.Module):
    """The first three blocks of a ResNet-18, and a head that minds where things are."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        self.layer1 = nn.Sequential(Block(64, 64, 64, 1), Block(64, 64, 64, 1))
        self.layer2 = nn.Sequential(Block(64, 128, 128, 2))
        self.coarse = Block(128, 64, 64, 2)
        self.contents = nn.Sequential(
            Block(64, 96, 96, 2),
            nn.Conv2d(96, 72, 3, bias=False),
            nn.BatchNorm2d(72),
            nn.ReLU(),
            nn.Conv2d(72, len(Contents), 1),
        )
        self.maps = nn.Conv2d(128 + 64, 8, 1)  # two maps, at four points to a cell
        nn.init.zeros_(self.maps.weight)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.layer2(self.layer1(_stem(self, x)))
        coarse = self.coarse(fine)
        return self.contents(coarse), self.maps(torch.cat([fine, _double(coarse)], 1))

    @classmethod
    def pretrained(cls) -> "HeapNet":
        net = cls()
        net.load_state_dict(pretrained_weights(), strict=False)
        return net


def save(checkpoint: object, path: Path) -> None:
    """Whole or not at all."""
    part = path.with_suffix(".part")
    torch.save(checkpoint, part)
    part.replace(path)


def pretrained_weights() -> Mapping[str, Tensor]:
    weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
    return {name: weight for name, weight in weights.items() if not name.startswith("fc.")}


def _stem(net: Backbone | HeapNet, x: Tensor) -> Tensor:
    return functional.max_pool2d(net.bn1(net.conv1(x)), 3, 2, 1).relu()


def _conv(before: int, after: int, size: int, stride: int = 1) -> nn.Sequential:
    conv = nn.Conv2d(before, after, size, stride, size // 2, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(after))


def _double(x: Tensor) -> Tensor:
    return functional.interpolate(x, scale_factor=2.0)
