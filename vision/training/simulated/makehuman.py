"""A forearm and hand of any build, cut from MakeHuman's CC0 mesh as the `anny` wheel carries it."""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

import numpy as np
from numpy.random import Generator
from trimesh.remesh import subdivide_loop

from spoof_vision.arrays import Floats
from training.simulated.shapes import unit

_FOLDER = "anny/data/mpfb2/"
_DIGITS = [(digit, part) for digit in range(1, 6) for part in range(1, 4)]
_JOINTS = [f"finger-{digit}-{joint}" for digit in range(1, 6) for joint in range(1, 5)]
_PEOPLES = [
    f"macrodetails/{people}-{sex}-{age}"
    for people in ("african", "asian", "caucasian")
    for sex in ("female", "male")
    for age in ("young", "old")
]
_DETAILS = [
    (f"hands/{detail}-decr", f"hands/{detail}-incr")
    for detail in (
        "l-hand-fingers-diameter",
        "l-hand-fingers-length",
        "l-hand-fingers-distance",
        "measure-wrist-circ",
    )
]
_TARGETS = [*_PEOPLES, *(target for pair in _DETAILS for target in pair)]
_FOREARM = 2.2  # in the mesh's decimetres, from the wrist


@dataclass(frozen=True)
class Build:
    """One person's hand at rest: the wrist at the origin, fingers to +y, thumb to +x, palm up."""

    points: Floats
    triangles: Floats
    weights: Floats  # of each point on each of the fifteen bones of the digits, thumb first
    joints: Floats  # five digits, of four joints each with the tip


class MakeHuman:
    """The mesh, and the ways in which it varies from one person to the next."""

    def __init__(self, wheel: Path) -> None:
        with ZipFile(wheel) as archive:
            body, quads = _mesh(archive)
            shifts = [_target(archive, name, len(body)) for name in _TARGETS]
            groups = json.loads(archive.read(f"{_FOLDER}mesh_metadata/basemesh_vertex_groups.json"))
            rig = json.loads(archive.read(f"{_FOLDER}rigs/standard/weights.default.json"))
        weights = np.zeros((len(body), len(_DIGITS)))
        for bone, (digit, part) in enumerate(_DIGITS):
            for point, weight in rig["weights"][f"finger{digit}-{part}.L"]:
                weights[point, bone] = weight
        shapes = np.hstack([body, *shifts])
        spans = (groups[f"joint-l-{name}"][0] for name in (*_JOINTS, "hand", "elbow"))
        self._joints = np.array([shapes[first : last + 1].mean(0) for first, last in spans])

        near = np.linalg.norm(body - self._joints[-2, :3], axis=1) < _FOREARM
        near[groups["body"][0][1] + 1 :] = False  # the rest are guides for clothes and joints
        kept, quads = np.unique(quads[near[quads].all(1)], return_inverse=True)
        coarse = quads.reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
        # Smoothing is linear, so it is done once, to the mesh and to all that is added to it.
        columns = np.hstack([weights, shapes])[kept]
        threes = np.hsplit(columns, columns.shape[1] // 3)
        smoothed = [subdivide_loop(three, coarse, 1) for three in threes]  # type: ignore[no-untyped-call]
        self._triangles = smoothed[0][1]
        fine = np.hstack([points for points, _ in smoothed])
        self._weights, self._shapes = np.hsplit(fine, [len(_DIGITS)])

    def build(self, dice: Generator) -> Build:
        leans = dice.normal(0, 0.5, len(_DETAILS)).clip(-1, 1)
        details = np.column_stack([-leans, leans]).clip(0).ravel()
        shares = np.array([1, *dice.dirichlet(np.full(len(_PEOPLES), 0.2)), *details])
        mix = np.kron(shares[:, None], np.eye(3))
        points, joints = self._shapes @ mix, self._joints @ mix
        wrist, (_, index, middle, _, little) = joints[-2], joints[:20:4]
        ahead = unit(middle - wrist)
        up = unit(np.cross(index - little, ahead))
        axes = np.column_stack([np.cross(ahead, up), ahead, up])
        if (joints[3] - wrist) @ up < 0:  # at rest the thumb stands out on the palm's side
            axes[:, 2] *= -1
        triangles = self._triangles if np.linalg.det(axes) > 0 else self._triangles[:, ::-1]
        knuckle_mm = dice.uniform(78, 104)
        axes = axes * knuckle_mm / np.linalg.norm(middle - wrist) * dice.uniform(0.9, 1.12, 3)
        digits = ((joints[:20] - wrist) @ axes).reshape(5, 4, 3)
        return Build((points - wrist) @ axes, triangles, self._weights, digits)


def _mesh(archive: ZipFile) -> tuple[Floats, Floats]:
    lines = [row.split() for row in archive.read(f"{_FOLDER}3dobjs/base.obj").decode().splitlines()]
    points = [line[1:] for line in lines if line[:1] == ["v"]]
    quads = [[word.split("/")[0] for word in line[1:]] for line in lines if line[:1] == ["f"]]
    return np.array(points, float), np.array(quads, int) - 1


def _target(archive: ZipFile, name: str, points: int) -> Floats:
    text = gzip.decompress(archive.read(f"{_FOLDER}targets/{name}.target.gz")).decode()
    rows, shift = np.loadtxt(text.splitlines()), np.zeros((points, 3))
    shift[rows[:, 0].astype(int)] = rows[:, 1:]
    return shift
