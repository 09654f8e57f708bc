"""Path-traces one pad's crop with Mitsuba, as a camera somewhere above the table sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import drjit
import mitsuba
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture
from spoof_vision.pads.design import CROP_PX, CROP_PX_PER_MM
from training.simulated.shapes import Role, Shape, unit

mitsuba.set_variant("llvm_ad_rgb")
_SKY = (24, 48)
_PATHS = np.array([1, 2, 2, 6, 5])  # for a pixel of each `Role`, or beside one
_ROUND_NUMBER = 12_000
_GAMMA = 2.2
_LINEAR = (np.arange(256, dtype=np.float32) / 255) ** _GAMMA
_AROUND = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]


@dataclass(frozen=True)
class Viewpoint:
    """Where the camera is, and which square of the table the crop is warped from."""

    eye: Floats
    middle: Floats
    px_per_mm: float = CROP_PX_PER_MM
    side: int = CROP_PX

    @classmethod
    def random(cls, dice: Generator) -> "Viewpoint":
        """From straight overhead to a seat 45° off the camera's axis."""
        height, lean, heading = dice.uniform((480, 0, 0), (900, 1, 2 * np.pi))
        if dice.random() < 0.6:  # the camera is over the middle of the table, ahead of a player
            heading = dice.normal(np.pi / 2, 0.7)
        off = height * np.tan(np.radians(45) * lean**0.8)
        return cls(np.array([off * np.cos(heading), off * np.sin(heading), height]), np.zeros(2))

    def on_table(self, points: Floats) -> Floats:
        """Where they seem to lie."""
        stretch = self.eye[2] / (self.eye[2] - points[..., 2:])
        return np.asarray(self.eye[:2] + (points[..., :2] - self.eye[:2]) * stretch)

    def to_crop(self, points: Floats) -> Floats:
        off_middle = self.on_table(points) - self.middle
        return np.asarray(off_middle * self.px_per_mm * (1, -1) + self.side / 2)

    def rays(self, pixels: Floats) -> Any:
        seen = (pixels - self.side / 2) * (1, -1) / self.px_per_mm + self.middle
        ways = np.array([*(seen - self.eye[:2]).T, np.full(len(seen), -self.eye[2])], np.float32)
        start = drjit.opaque(mitsuba.Point3f, self.eye.tolist())
        return mitsuba.Ray3f(start, drjit.normalize(mitsuba.Vector3f(ways)))


@dataclass(frozen=True)
class Light:
    """A room's glow and its lamps, as a map of the sky. It lights a level table to about 1."""

    sky: Floats
    exposure: float

    @classmethod
    def random(cls, dice: Generator, lowness: float = 0.55, glow: float = 0) -> "Light":
        """`lowness` is how far the lamps stray from overhead, and `glow` the room's share."""
        down, round_ = np.meshgrid(*(np.linspace(0, np.pi, n) for n in _SKY), indexing="ij")
        ways = np.dstack(
            [np.sin(down) * np.sin(2 * round_), np.sin(down) * np.cos(2 * round_), np.cos(down)]
        )
        falls = np.clip(ways[..., 2], 0, 1) * np.sin(down)
        walls = cv2.resize(np.exp(dice.normal(0, 0.6, (4, 8))), _SKY[::-1])
        sources = [walls * np.where(ways[..., 2] > 0, 1, 0.3)]
        for _ in range(dice.integers(1, 4)):
            lamp = unit(np.array([*dice.normal(0, lowness, 2), 1]))
            sources.append(np.exp((ways @ lamp - 1) / dice.uniform(0.07, 0.4) ** 2))
        glow = glow or dice.uniform(0.15, 0.75)
        shares = [glow, *(1 - glow) * dice.dirichlet(np.full(len(sources) - 1, 2))]
        sky = np.zeros((*_SKY, 3))
        for source, share in zip(sources, shares, strict=True):
            warmth, green = dice.normal(0.05, 0.14), dice.normal(0, 0.04)
            colour = np.exp([-warmth, green, warmth])
            sky += (source * share * falls.sum() / (source * falls).sum())[..., None] * colour
        return cls(sky.astype(np.float32), float(np.exp(dice.normal(-0.05, 0.3))))


@dataclass(frozen=True)
class Shot:
    """A picture, and which shape shows at each of its pixels."""

    picture: Picture
    shapes: Floats  # their places in the list that was drawn
    roles: Floats


def shoot(dice: Generator, shapes: Sequence[Shape], view: Viewpoint, light: Light) -> Shot:
    side = view.side
    scene = mitsuba.load_dict(_scene(shapes, light), parallel=False, optimize=False)
    pixels = np.dstack(np.meshgrid(*[np.arange(side)] * 2)).reshape(-1, 2)
    hit = scene.ray_intersect(view.rays(pixels + 0.5))
    triangle, depth, normal = hit.prim_index, hit.t, hit.sh_frame.n
    drjit.eval(triangle, depth, normal)
    ends = np.cumsum([len(shape.triangles) for shape in shapes])
    which = np.searchsorted(ends, np.array(triangle), "right").reshape(side, side)
    roles = np.array([shape.role for shape in shapes], np.uint8)[which]

    beside = cv2.dilate(roles, np.ones((3, 3), np.uint8))
    paths = _PATHS[beside.ravel().astype(int)]
    # Mitsuba compiles its kernel anew for each number of paths, so they come in round numbers.
    paths[np.linspace(0, len(paths) - 1, -paths.sum() % _ROUND_NUMBER).astype(int)] += 1
    firsts = np.cumsum(paths) - paths
    # Each pixel's paths are spread evenly over it, by the plastic number's sequence.
    nth = np.arange(paths.sum()) - np.repeat(firsts, paths)
    rays = view.rays(np.repeat(pixels, paths, 0) + (np.outer(nth, (0.7549, 0.5698)) + 0.5) % 1)
    sampler = mitsuba.load_dict({"type": "independent"})
    sampler.seed(drjit.opaque(mitsuba.UInt32, int(dice.integers(1 << 31))), len(nth))
    radiance, *_ = scene.integrator().sample(scene, sampler, mitsuba.RayDifferential3f(rays))
    first = scene.ray_intersect(rays)
    paint = first.bsdf().eval_diffuse_reflectance(first)
    drjit.eval(radiance, paint)
    lit, colour = (
        (np.add.reduceat(np.array(layer).clip(0, 5), firsts, 1) / paths)
        .reshape(3, side, side)
        .astype(np.float32)
        for layer in (radiance, paint)
    )
    surface = np.vstack([np.array(normal) * 2.5, np.array(depth).clip(0, 5000)[None] / 4])
    guide = np.array([*surface.reshape(-1, side, side), roles * 3.0], np.float32)
    colour += 0.03
    smooth = colour * _denoised(np.nan_to_num(lit) / colour, guide, beside >= Role.COIN)
    exposure = min(light.exposure, 1.05 / np.percentile(smooth[:, ::4, ::4].max(0), 80))
    picture = 255 * np.clip(smooth * exposure, 0, 1) ** (1 / _GAMMA)
    return Shot(np.dstack(picture.astype(np.uint8)), which, roles)


def _denoised(shading: Floats, guide: Floats, fine: Floats) -> Floats:
    """Averages the light, but not the paint, over neighbours that lie on the same surface."""
    side = len(fine)
    for step in (1, 2, 4):
        total, weights = np.zeros_like(shading), np.zeros(shading.shape[1:], np.float32)
        shadings, guides = (np.pad(a, [(0,), (step,), (step,)], "edge") for a in (shading, guide))
        for down, across in _AROUND:
            top, left = (1 + down) * step, (1 + across) * step
            near = np.s_[:, top : top + side, left : left + side]
            apart = np.square(guides[near] - guide).sum(0)
            weight = np.exp(-np.minimum(apart, 30)) * 0.7 ** (abs(down) + abs(across))
            total += weight * shadings[near]
            weights += weight
        averaged = total / weights
        shading = averaged if step == 1 else np.where(fine, shading, averaged)
    return shading


def _scene(shapes: Sequence[Shape], light: Light) -> dict[str, object]:
    """All in one mesh with one material, so that Mitsuba compiles one kernel for every scene."""
    textures = {id(shape.texture): shape.texture for shape in shapes}
    atlas, corners = _packed(textures)
    points, normals, triangles, uv, finish, count = [], [], [], [], [], 0
    for shape in shapes:
        used, renumbered = np.unique(shape.triangles, return_inverse=True)
        triangles.append(renumbered.reshape(-1, 3) + count)
        count += len(used)
        points.append(shape.points[used])
        normals.append(shape.normals[used])
        within = 0.5 + shape.uv[used] * np.subtract(shape.texture.shape[1::-1], 1)
        uv.append((corners[id(shape.texture)] + within) / atlas.shape[1::-1])
        finish.append(np.tile((shape.roughness, shape.metallic), (len(used), 1)))

    properties = mitsuba.Properties()
    properties["bsdf"] = mitsuba.load_dict(
        {
            "type": "principled",
            "base_color": {"type": "bitmap", "data": mitsuba.TensorXf(atlas), "raw": True},
            "roughness": {"type": "mesh_attribute", "name": "vertex_roughness"},
            "metallic": {"type": "mesh_attribute", "name": "vertex_metallic"},
            "specular": 0.35,
        }
    )
    mesh = mitsuba.Mesh("all", count, sum(map(len, triangles)), properties, True, True)
    for name, values in zip(("roughness", "metallic"), np.vstack(finish).T, strict=True):
        mesh.add_attribute(f"vertex_{name}", 1, values.astype(np.float32))
    buffers = mitsuba.traverse(mesh)
    buffers["faces"] = np.vstack(triangles).astype(np.uint32).ravel()
    buffers["vertex_positions"] = np.vstack(points).astype(np.float32).ravel()
    buffers["vertex_texcoords"] = np.vstack(uv).astype(np.float32).ravel()
    buffers.update()
    buffers["vertex_normals"] = np.vstack(normals).astype(np.float32).ravel()
    buffers.update()
    z_up = mitsuba.ScalarTransform4f().rotate([1, 0, 0], 90)
    return {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 3},
        "sky": {"type": "envmap", "bitmap": mitsuba.Bitmap(light.sky), "to_world": z_up},
        "mesh": mesh,
    }


def _packed(textures: dict[int, Picture]) -> tuple[Floats, dict[int, tuple[int, int]]]:
    """One sheet in linear light, filled row by row, and where each texture's corner is on it."""
    sheet = np.zeros((800, 1280, 3), np.uint8)
    corners, x, y, below = {}, 0, 0, 0
    for name, texture in sorted(textures.items(), key=lambda item: -len(item[1])):
        height, width = texture.shape[:2]
        if x + width > sheet.shape[1]:
            x, y = 0, below
        sheet[y : y + height, x : x + width] = texture
        corners[name], x, below = (x, y), x + width, max(below, y + height)
    return cv2.LUT(sheet, _LINEAR), corners
