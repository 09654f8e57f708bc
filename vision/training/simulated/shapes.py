"""Textured triangles, which is all that the renderer draws."""

from dataclasses import dataclass, replace
from enum import IntEnum

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture


class Role(IntEnum):
    """What a surface is, so that a picture can be labelled from what its rays hit."""

    TABLE = 0
    PALM = 1  # without its fingers
    HAND = 2  # any other skin, and whatever is worn on it
    COIN = 3


@dataclass(frozen=True)
class Shape:
    """A mesh with one texture and one finish."""

    role: Role
    points: Floats
    normals: Floats
    triangles: Floats
    uv: Floats  # each from 0 to 1, across and down the texture
    texture: Picture
    roughness: float = 0.5
    metallic: float = 0.0

    def moved(self, turn: Floats, to: Floats) -> "Shape":
        """`turn` may mirror it too."""
        triangles = self.triangles if np.linalg.det(turn) > 0 else self.triangles[:, ::-1]
        points, normals = self.points @ turn.T + to, self.normals @ turn.T
        return replace(self, points=points, normals=normals, triangles=triangles)


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12))


def rotation(x: float = 0, y: float = 0, z: float = 0) -> Floats:
    """About the axis (x, y, z), by its length in radians."""
    return np.asarray(cv2.Rodrigues(np.array([x, y, z], float))[0])


def turning(one: Floats, other: Floats) -> Floats:
    """The least rotation that takes one direction to the other."""
    axis = np.cross(one, other)
    return rotation(*unit(axis) * np.arctan2(np.linalg.norm(axis), one @ other))


def smooth_normals(points: Floats, triangles: Floats) -> Floats:
    a, b, c = points[triangles.T]
    by_area = np.repeat(np.cross(b - a, c - a), 3, axis=0)
    sums = [np.bincount(triangles.ravel(), axis, len(points)) for axis in by_area.T]
    return unit(np.column_stack(sums))


def lathed(role: Role, radii: Floats, heights: Floats, texture: Picture) -> Shape:
    """Rings from the middle of the top, round the edge, to the middle of the underside.

    `radii` has a row for each ring and a column for each step round it. The texture is laid on
    from above.
    """
    rings, steps = radii.shape
    angles = np.arange(steps) * 2 * np.pi / steps
    layers = radii * np.cos(angles), radii * np.sin(angles), np.repeat(heights[:, None], steps, 1)
    points = np.dstack(layers).reshape(-1, 3)
    inner = np.arange((rings - 1) * steps).reshape(-1, steps)
    beside = np.roll(inner, -1, axis=1)
    halves = (inner, inner + steps, beside + steps), (inner, beside + steps, beside)
    triangles = np.vstack([np.dstack(half).reshape(-1, 3) for half in halves])
    uv = 0.5 + 0.47 * points[:, :2] / radii.max()
    return Shape(role, points, smooth_normals(points, triangles), triangles, uv, texture)
