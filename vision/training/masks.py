"""Separates each photographed hand from its background, with no labels to go on.

A linear probe on pretrained features first learns "the middle of a hand picture" against "its
corners". GrabCut snaps that guess to the picture's edges, and the probe learns again from the
result. The masks are therefore model-made.
"""

import pickle
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional

from spoof_vision.arrays import Floats, Picture
from spoof_vision.counting.network import INPUT_PX, prepare
from spoof_vision.draw.sprite import grid
from spoof_vision.pads.design import CROP_PX
from training.collage.stills import save_shard
from training.learning.model import FULL, Backbone, pretrained_weights
from training.photos import HAND_STATES, Photo

_CELLS = 20
_CUT_PX = 128


def kept_masks(photos: Sequence[Photo], work: Path) -> dict[str, Picture]:
    """Of each photograph of a hand, under its name. They are made once for a work folder."""
    if not (path := work / "masks.pickle").exists():
        hands = {p.name: p.picture for p in photos if p.state in HAND_STATES}
        save_shard(dict(zip(hands, hand_masks([*hands.values()]), strict=True)), path)
    masks: dict[str, Picture] = pickle.loads(path.read_bytes())
    return masks


def hand_masks(pictures: Sequence[Picture]) -> list[Picture]:
    """For each picture, a 256 px mask that is 255 on the hand."""
    backbone = Backbone(FULL).eval()
    backbone.load_state_dict(pretrained_weights())
    crops = [cv2.resize(p, (CROP_PX, CROP_PX), interpolation=cv2.INTER_AREA) for p in pictures]
    features = np.stack([_features(backbone, crop) for crop in crops])
    x, y = grid(_CELLS)
    middle = np.hypot(x, y) < 0.25
    corners = (np.minimum(abs(x), abs(y)) > 0.7) | ((abs(x) > 0.9) & (y < 0)) | (y < -0.95)
    chosen = features[:, middle | corners]
    guesses = _probe(chosen, np.tile(middle[middle | corners], (len(crops), 1)), features)
    rough = [_snap(crop, guess) for crop, guess in zip(crops[::3], guesses[::3], strict=True)]
    cells = np.stack([cv2.resize(m, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA) for m in rough])
    guesses = _probe(features[::3], cells / 255, features)
    return [_snap(crop, guess) for crop, guess in zip(crops, guesses, strict=True)]


@torch.no_grad()
def _features(backbone: Backbone, crop: Picture) -> Floats:
    picture = torch.from_numpy(prepare(crop))[None]
    layers = [functional.avg_pool2d(picture, INPUT_PX // _CELLS), *backbone.stages(picture)[:3]]
    sized = [functional.interpolate(a, _CELLS, mode="bilinear", antialias=True) for a in layers]
    stacked = torch.cat([*sized, torch.ones(1, 1, _CELLS, _CELLS)], 1)
    return np.asarray(stacked[0].permute(1, 2, 0).numpy())


def _probe(examples: Floats, answers: Floats, features: Floats) -> Floats:
    rows = examples.reshape(-1, examples.shape[-1])
    ridge = rows.T @ rows + 10 * np.eye(rows.shape[1])
    weights = np.linalg.solve(ridge, rows.T @ answers.ravel().astype(np.float32))
    return np.asarray(features @ weights.astype(np.float32))


def _snap(crop: Picture, guess: Floats) -> Picture:
    small = cv2.resize(crop, (_CUT_PX, _CUT_PX), interpolation=cv2.INTER_AREA)
    chance = cv2.resize(guess, (_CUT_PX, _CUT_PX))
    kinds = np.array([cv2.GC_BGD, cv2.GC_PR_BGD, cv2.GC_PR_FGD, cv2.GC_FGD], np.uint8)
    seeds = kinds[np.digitize(chance, (0.08, 0.42, 0.85))]
    seeds[0, 0], seeds[_CUT_PX // 2, _CUT_PX // 2] = cv2.GC_BGD, cv2.GC_FGD
    background, foreground = np.zeros((2, 1, 65))
    cv2.grabCut(small, seeds, (0, 0, 0, 0), background, foreground, 2, cv2.GC_INIT_WITH_MASK)
    contours, _ = cv2.findContours(seeds & 1, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    mask = np.zeros(seeds.shape, np.uint8)
    cv2.drawContours(mask, [max(contours, key=cv2.contourArea)], 0, (255,), cv2.FILLED)
    return cv2.resize(cv2.GaussianBlur(mask, (0, 0), 0.6), (CROP_PX, CROP_PX))
