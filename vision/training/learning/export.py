"""Writes a network as ONNX that OpenCV can read, with its weights in little space."""

import copy
import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from spoof_vision.counting.heap import HEAP_PX
from spoof_vision.counting.network import INPUT_PX
from training.learning.model import SMALL, CounterNet, HeapNet

_LARGE_LAYER = 250_000  # weights


def export(net: CounterNet, path: Path) -> None:
    quick = with_quick_stem(net) if net.shape == SMALL else net
    write(quick, INPUT_PX, ["maps", "hand"], path, any_size=True)


def export_heap(net: HeapNet, path: Path) -> None:
    """At one size, or OpenCV 4.10 cannot work out how its two scales join."""
    write(net, HEAP_PX, ["contents", "maps"], path, any_size=False)


def write(net: nn.Module, side_px: int, outputs: list[str], path: Path, *, any_size: bool) -> None:
    written = io.BytesIO()
    # The newer exporter writes operators that OpenCV 4.10 cannot read.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            net.eval(),
            (torch.zeros(1, 3, side_px, side_px),),
            written,
            input_names=["crop"],
            output_names=outputs,
            dynamic_axes={"crop": {2: "height", 3: "width"}} if any_size else None,
            opset_version=13,
            dynamo=False,
        )
    model = onnx.load_from_string(written.getvalue())
    for weights in [*model.graph.initializer]:
        if len(weights.dims) == 4:
            _shrink(weights, model.graph)
    onnx.save(model, path)


def _shrink(weights: onnx.TensorProto, graph: onnx.GraphProto) -> None:
    """To two bytes each, or one in the largest layers. OpenCV widens them as it loads them."""
    values, name = numpy_helper.to_array(weights), weights.name
    if values.size < _LARGE_LAYER:
        weights.CopyFrom(numpy_helper.from_array(values.astype(np.float16), name))
        return
    step = np.abs(values).max((1, 2, 3)) / 127 + np.float32(1e-12)
    parts = {
        f"{name}.steps": np.round(values / step[:, None, None, None]).astype(np.int8),
        f"{name}.step": step,
        f"{name}.zero": np.zeros(len(step), np.int8),
    }
    graph.initializer.remove(weights)
    graph.initializer.extend(numpy_helper.from_array(part, key) for key, part in parts.items())
    graph.node.insert(0, onnx.helper.make_node("DequantizeLinear", [*parts], [name], axis=0))


def unexport(path: Path) -> CounterNet:
    """A network to train further, from exported weights. Its batch norms only add a bias."""
    _, (stem, bias), *rest = _convolutions(path)
    net = CounterNet(SMALL)
    _refill(net, INPUT_PX, [[functional.pixel_shuffle(stem, 2)[..., :-1, :-1], bias], *rest])
    return net


def unexport_heap(path: Path) -> HeapNet:
    """Likewise."""
    net = HeapNet()
    _refill(net, HEAP_PX, _convolutions(path))
    return net


@torch.no_grad()
def restore_batch_norms(net: nn.Module, pictures: Tensor) -> None:
    """After `unexport`: gives each the spread that it meets, leaving its answers as they are."""

    def restore(norm: nn.BatchNorm2d, given: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(given[0], (0, 2, 3))
        state = norm.state_dict()
        state["running_mean"].copy_(mean)
        state["running_var"].copy_(variance)
        state["weight"].copy_((variance + norm.eps).sqrt())
        state["bias"].add_(mean)

    norms = [layer for layer in net.eval().modules() if isinstance(layer, nn.BatchNorm2d)]
    hooks = [norm.register_forward_pre_hook(restore) for norm in norms]
    net(pictures)
    for hook in hooks:
        hook.remove()


def _convolutions(path: Path) -> list[list[Tensor]]:
    graph = onnx.load(path).graph
    stored = {w.name: torch.tensor(numpy_helper.to_array(w)).float() for w in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear":
            steps, step, _ = (stored[name] for name in node.input)
            stored[node.output[0]] = steps * step[:, None, None, None]
    return [[stored[n] for n in node.input[1:]] for node in graph.node if node.op_type == "Conv"]


@torch.no_grad()
def _refill(net: nn.Module, side_px: int, convolutions: list[list[Tensor]]) -> None:
    left, bias = iter(convolutions), None

    def refill(layer: nn.Module, _: object) -> None:
        nonlocal bias
        if isinstance(layer, nn.Conv2d):
            weight, bias = next(left)
            if weight.shape != layer.weight.shape:
                raise ValueError("these weights are of another network, or an earlier release")
            layer.get_parameter("weight").copy_(weight)
        if layer.bias is not None and bias is not None:
            layer.get_parameter("bias").copy_(bias)

    # The graph lists the convolutions in the order that they run, so run them to match them up.
    layers = [layer for layer in net.modules() if isinstance(layer, nn.Conv2d | nn.BatchNorm2d)]
    hooks = [layer.register_forward_pre_hook(refill) for layer in layers]
    net.eval()(torch.zeros(1, 3, side_px, side_px))
    for hook in hooks:
        hook.remove()


def with_quick_stem(net: nn.Module) -> nn.Module:
    """The same sums, over 2×2 pixels packed as twelve channels: OpenCV is slow on a mere three."""
    slow, pack = net.get_submodule("conv1"), nn.Conv2d(3, 12, 2, stride=2, bias=False)
    pack.weight = nn.Parameter(torch.eye(12).reshape(12, 3, 2, 2))
    (size, _), (stride, _), (padding, _) = slow.kernel_size, slow.stride, slow.padding
    spare = (padding % 2, (size + padding) % 2)  # to start and end on whole packs
    weight = functional.pixel_unshuffle(functional.pad(slow.weight.detach(), spare * 2), 2)
    stem = nn.Conv2d(12, len(weight), weight.shape[-1], stride // 2, (padding + 1) // 2, bias=False)
    stem.weight = nn.Parameter(weight)
    quick = copy.deepcopy(net)
    quick.register_module("conv1", nn.Sequential(pack, stem))
    return quick
