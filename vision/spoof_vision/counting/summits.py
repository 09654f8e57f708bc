"""Finds the peaks of a network's map, and says where each is in the crop."""

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Point

NEIGHBOURS = np.ones((3, 3), np.uint8)


def summits(heights: Floats, faintest: float) -> list[tuple[int, int]]:
    """The row and column of each cell that has no higher neighbour, highest first."""
    cells = np.argwhere((heights >= cv2.dilate(heights, NEIGHBOURS)) & (heights > faintest))
    return sorted(((row, column) for row, column in cells.tolist()), key=lambda c: -heights[c])


def centre(weights: Floats, row: int, column: int, cell_px: float) -> Point:
    """Finer than a cell, from the weight of the cells around."""
    top, left = max(row - 1, 0), max(column - 1, 0)
    weight = cv2.moments(weights[top : row + 2, left : column + 2].astype(np.float64) + 1e-9)
    across, down = weight["m10"] / weight["m00"], weight["m01"] / weight["m00"]
    return (left + across + 0.5) * cell_px, (top + down + 0.5) * cell_px
