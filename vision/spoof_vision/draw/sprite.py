"""Cut-out pictures of things: how they are lit, and how they are laid on a scene."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture, Point


@dataclass(frozen=True)
class Sprite:
    pixels: Picture  # BGRA, premultiplied so that warping leaves no fringe
    anchor: Point  # the pixel that lands where the sprite is put

    @classmethod
    def cut(cls, colour: Floats, alpha: Floats, anchor: Point | None = None) -> "Sprite":
        """From colour in 0..255 and alpha in 0..1; anchored in the middle unless told."""
        layers = np.dstack([np.clip(colour, 0, 255) * alpha[..., None], alpha * 255])
        middle = ((alpha.shape[1] - 1) / 2, (alpha.shape[0] - 1) / 2)
        return cls(layers.round().astype(np.uint8), anchor or middle)

    def dyed(self, gains: Floats) -> "Sprite":
        return Sprite(cv2.transform(self.pixels, np.diag([*gains, 1])), self.anchor)

    def paste(
        self,
        scene: Picture,
        at: Point | Floats,
        shape: Floats,
        *,
        shadow: Point = (0, 0),
        darkness: float = 0.0,
    ) -> None:
        """Lay the sprite on the scene through the 2x2 matrix `shape`, over its own shadow."""
        height, width = self.pixels.shape[:2]
        box = np.array([[0, 0], [width, 0], [0, height], [width, height]])
        corners = (box - self.anchor) @ shape.T + at
        softness = 0.8 + 0.5 * float(np.hypot(*shadow))
        margin = 4 * softness if darkness else 1
        left, top = np.maximum(corners.min(0) - margin, 0).astype(int)
        right, bottom = np.minimum(corners.max(0) + margin, scene.shape[1::-1]).astype(int)
        if right <= left or bottom <= top:
            return
        size = (int(right - left), int(bottom - top))
        offset = np.subtract(at, (left, top)) - shape @ self.anchor
        warped = cv2.warpAffine(self.pixels, np.column_stack([shape, offset]), size)
        alpha = cv2.extractChannel(warped, 3)
        through: Picture = cv2.bitwise_not(alpha)
        if darkness:
            fallen = cv2.warpAffine(alpha, np.column_stack([np.eye(2), shadow]), size)
            blur = (2 * int(softness) + 1,) * 2
            lit = cv2.convertScaleAbs(
                cv2.blur(cv2.blur(fallen, blur), blur), alpha=-darkness, beta=255
            )
            through = cv2.multiply(through, lit, scale=1 / 255)
        under = scene[top:bottom, left:right]
        dimmed = cv2.multiply(under, cv2.cvtColor(through, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        under[:] = cv2.add(dimmed, cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR))


def turned(radians: float, scale: float = 1.0) -> Floats:
    cos, sin = np.cos(radians) * scale, np.sin(radians) * scale
    return np.array([[cos, -sin], [sin, cos]])


def grid(side: int) -> tuple[Floats, Floats]:
    """x and y across a square, each from -1 to 1."""
    steps = np.linspace(-1, 1, side, dtype=np.float32)
    x, y = np.meshgrid(steps, steps)
    return x, y


def mottle(dice: Generator, shape: tuple[int, ...], grain: float) -> Floats:
    """Smooth noise of about unit strength, in blobs `grain` pixels across."""
    coarse = dice.standard_normal((int(shape[0] / grain) + 2, int(shape[1] / grain) + 2))
    return cv2.resize(coarse.astype(np.float32), shape[1::-1], interpolation=cv2.INTER_CUBIC)


def light(dice: Generator, colour: Floats, height: Floats, gloss: float) -> Floats:
    """Shade a surface, whose height is in pixels, under a lamp placed at random."""
    down, across = np.gradient(height.astype(np.float32))
    normal = np.dstack([-across, -down, np.ones_like(down)])
    normal /= np.sqrt(across**2 + down**2 + 1)[..., None]
    lamp = np.array([*dice.uniform(-0.8, 0.8, 2), 1.0], np.float32)
    lamp /= np.linalg.norm(lamp)
    halfway = lamp + np.array([0, 0, 1], np.float32)
    halfway /= np.linalg.norm(halfway)
    ambient = dice.uniform(0.3, 0.65)
    diffuse = ambient + (1.05 - ambient) * np.clip(normal @ lamp, 0, 1)
    shine = gloss * 255 * np.clip(normal @ halfway, 1e-1, 1) ** dice.uniform(12, 35)
    return np.asarray(colour * diffuse[..., None] + shine[..., None], np.float32)
