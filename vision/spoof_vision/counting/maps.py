"""Reads what the networks give: chances, maps, and the peaks in those."""

import math

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Point

NEIGHBOURS = np.ones((3, 3), np.uint8)
Cell = tuple[int, int]  # its row and column


def log_chances(scores: Floats) -> Floats:
    return np.asarray(scores.ravel() - np.logaddexp.reduce(scores.ravel()))


def unpacked(quarters: Floats) -> Floats:
    """Maps that each come as the four quarters of each cell of a coarser one."""
    side = quarters.shape[-1]
    cells = quarters.reshape(-1, 2, 2, side, side).transpose(0, 3, 1, 4, 2)
    return cells.reshape(-1, 2 * side, 2 * side)


def summits(
    heights: Floats, weights: Floats, cell_px: float, faintest: float, apart_px: float
) -> dict[Cell, Point]:
    """Each cell with no higher neighbour, highest first. Any nearer than `apart_px` are one."""
    cells = np.argwhere((heights >= cv2.dilate(heights, NEIGHBOURS)) & (heights > faintest))
    found: dict[Cell, Point] = {}
    for row, column in sorted(cells.tolist(), key=lambda cell: -heights[*cell]):
        at = centre(weights, row, column, cell_px)
        if all(math.dist(at, other) > apart_px for other in found.values()):
            found[row, column] = at
    return found


def centre(weights: Floats, row: int, column: int, cell_px: float) -> Point:
    """Finer than a cell, from the weight of the cells around."""
    top, left = max(row - 1, 0), max(column - 1, 0)
    weight = cv2.moments(weights[top : row + 2, left : column + 2].astype(np.float64) + 1e-9)
    across, down = weight["m10"] / weight["m00"], weight["m01"] / weight["m00"]
    return (left + across + 0.5) * cell_px, (top + down + 0.5) * cell_px
