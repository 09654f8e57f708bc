"""Narrows a trained network, keeping as much as it can of what it knows.

Channels that the others can stand in for are dropped one by one (Optimal Brain Surgeon), and
the layers that read them are refitted by least squares to read the survivors instead.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.learning.model import CounterNet, Widths


@dataclass(frozen=True)
class _Bundle:
    """Channels that must be dropped together, with the layers that write and read them."""

    width: int
    writers: tuple[str, ...]
    readers: tuple[str, ...]


@torch.no_grad()
def prune(net: CounterNet, shape: Widths, batches: Sequence[Tensor]) -> CounterNet:
    bundles = list(_bundles(shape))
    spread = _covariances(net, [name for bundle in bundles for name in bundle.readers], batches)
    weights = dict(net.state_dict())
    for bundle in bundles:
        readers = [(weights[f"{name}.weight"].double(), spread[name]) for name in bundle.readers]
        keep = _survivors(readers, bundle.width)
        for name, (weight, covariance) in zip(bundle.readers, readers, strict=True):
            stand_in = torch.linalg.solve(covariance[keep][:, keep], covariance[keep]).T
            weights[f"{name}.weight"] = torch.einsum("oihw,ik->okhw", weight, stand_in).float()
        for name, weight in weights.items():
            if name.rpartition(".")[0] in bundle.writers and weight.dim():
                weights[name] = weight[keep]
    weights["conv1.weight"] = _smaller_stem(weights["conv1.weight"], shape.stem, batches[0])
    narrow = CounterNet(shape)
    narrow.load_state_dict(weights)
    return narrow


def _smaller_stem(kernels: Tensor, side: int, pictures: Tensor) -> Tensor:
    """The kernels of that side which best imitate these on real pictures."""
    old = kernels.shape[-1]
    if old == side:
        return kernels
    patches = functional.unfold(pictures, old, stride=old).mT.reshape(-1, 3, old, old).double()
    middle = slice((old - side) // 2, (old + side) // 2)
    seen = patches[..., middle, middle].flatten(1)
    wanted = patches.flatten(1) @ kernels.flatten(1).double().T
    ridge = 1e-3 * len(seen) * torch.eye(seen.shape[1])
    fitted = torch.linalg.solve(seen.T @ seen + ridge, seen.T @ wanted)
    return fitted.T.reshape(-1, 3, side, side).float()


def _bundles(shape: Widths) -> Iterator[_Bundle]:
    for stage, (between, *insides) in enumerate(shape.widths, 1):
        blocks = f"layer{stage}.0", f"layer{stage}.1"
        for block, inside in zip(blocks, insides, strict=True):
            yield _Bundle(inside, (f"{block}.conv1", f"{block}.bn1"), (f"{block}.conv2",))
        writers = [f"{block}.{part}" for block in blocks for part in ("conv2", "bn2")]
        readers = [f"{blocks[1]}.conv1", f"side.{stage - 1}.0"]
        if stage == 1:
            writers += ["conv1", "bn1"]
            readers += [f"{blocks[0]}.conv1"]
        else:
            writers += [f"{blocks[0]}.downsample.{part}" for part in (0, 1)]
        onward = [f"layer{stage + 1}.0.{part}" for part in ("conv1", "downsample.0")]
        readers += onward if stage < len(shape.widths) else ["hand"]
        yield _Bundle(between, tuple(writers), tuple(readers))


def _covariances(net: CounterNet, names: list[str], batches: Sequence[Tensor]) -> dict[str, Tensor]:
    samples: dict[str, list[Tensor]] = {name: [] for name in names}

    def record(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = inputs[0].permute(0, 2, 3, 1).flatten(0, 2)
        samples[name].append(rows[torch.randperm(len(rows))[:1500]])

    hooks = [net.get_submodule(n).register_forward_pre_hook(partial(record, n)) for n in names]
    net.eval()
    for batch in batches:
        net(batch)
    for hook in hooks:
        hook.remove()
    covariances = {name: torch.cat(rows).double().T.cov() for name, rows in samples.items()}
    return {
        name: c + 1e-3 * c.diagonal().mean() * torch.eye(len(c)) for name, c in covariances.items()
    }


def _survivors(readers: list[tuple[Tensor, Tensor]], width: int) -> Tensor:
    inverses = torch.stack([covariance.inverse() for _, covariance in readers])
    grams = torch.stack([torch.einsum("oihw,ojhw->ij", w, w) for w, _ in readers])
    for gram, (_, covariance) in zip(grams, readers, strict=True):
        gram /= (gram * covariance).sum()  # each reader counts alike, whatever its scale
    alive = torch.ones(inverses.shape[1], dtype=torch.bool)
    while alive.sum() > width:
        harm = (grams.diagonal(0, 1, 2) / inverses.diagonal(0, 1, 2)).sum(0)
        drop = int(harm.masked_fill(~alive, torch.inf).argmin())
        alive[drop] = False
        for gram, inverse in zip(grams, inverses, strict=True):
            share = inverse[drop] / inverse[drop, drop]
            gram -= torch.outer(share, gram[drop].clone())
            gram -= torch.outer(gram[:, drop].clone(), share)
            inverse -= torch.outer(inverse[:, drop].clone(), share)
    return alive.nonzero().flatten()
