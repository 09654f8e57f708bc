"""Writes a network as ONNX that OpenCV can read, with its weights in half the space."""

import copy
import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn
from torch.nn import functional

from spoof_vision.close_up import SIDE_PX
from spoof_vision.network import INPUT_PX
from training.model import SMALL, CloseUpNet, CounterNet


def export(net: CounterNet, path: Path) -> None:
    _write(_with_quick_stem(net) if net.shape == SMALL else net, INPUT_PX, ["maps", "hand"], path)


def export_close_up(net: CloseUpNet, path: Path) -> None:
    _write(net, SIDE_PX, ["kind"], path)


def _write(net: nn.Module, side_px: int, outputs: list[str], path: Path) -> None:
    written = io.BytesIO()
    # The newer exporter writes operators that OpenCV 4.10 cannot read.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            net.eval(),
            (torch.zeros(1, 3, side_px, side_px),),
            written,
            input_names=["crop"],
            output_names=outputs,
            dynamic_axes={"crop": {2: "height", 3: "width"}},
            opset_version=13,
            dynamo=False,
        )
    model = onnx.load_from_string(written.getvalue())
    for weights in model.graph.initializer:
        if len(weights.dims) == 4:  # OpenCV widens these again as it loads them
            halved = numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(numpy_helper.from_array(halved, weights.name))
    onnx.save(model, path)


def unexport(path: Path) -> CounterNet:
    """A network to train further, from exported weights. Its batch norms only add a bias."""
    graph = onnx.load(path).graph
    stored = {w.name: torch.tensor(numpy_helper.to_array(w)).float() for w in graph.initializer}
    _, *names = (node.input[1:] for node in graph.node if node.op_type == "Conv")
    stem = names[0][0]
    stored[stem] = functional.pixel_shuffle(stored[stem], 2)[..., :-1, :-1]
    convs = iter(names)
    net, bias = CounterNet(SMALL), torch.zeros(0)
    net.eval()

    def refill(layer: nn.Module, _: object) -> None:
        nonlocal bias
        if isinstance(layer, nn.Conv2d):
            weight, bias = (stored[name] for name in next(convs))
            layer.get_parameter("weight").copy_(weight)
        if layer.bias is not None:
            layer.get_parameter("bias").copy_(bias)

    # The graph lists the convolutions in the order that they run, so run them to match them up.
    layers = [layer for layer in net.modules() if isinstance(layer, nn.Conv2d | nn.BatchNorm2d)]
    hooks = [layer.register_forward_pre_hook(refill) for layer in layers]
    with torch.no_grad():
        net(torch.zeros(1, 3, INPUT_PX, INPUT_PX))
    for hook in hooks:
        hook.remove()
    return net


def _with_quick_stem(net: CounterNet) -> CounterNet:
    """The same sums, over 2×2 pixels packed as twelve channels: OpenCV is slow on a mere three."""
    pack = nn.Conv2d(3, 12, 2, stride=2, bias=False)
    pack.weight = nn.Parameter(torch.eye(12).reshape(12, 3, 2, 2))
    stem = nn.Conv2d(12, net.conv1.out_channels, 3, padding=1, bias=False)
    six_square = functional.pad(net.conv1.weight.detach(), (0, 1, 0, 1))
    stem.weight = nn.Parameter(functional.pixel_unshuffle(six_square, 2))
    quick = copy.deepcopy(net)
    quick.register_module("conv1", nn.Sequential(pack, stem))
    return quick
