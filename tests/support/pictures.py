"""Drawn pictures with known answers. No photograph is kept in the project."""

import cv2
import numpy as np

from spoof_vision.draw.coins import COIN_PX, STERLING, draw_coin
from spoof_vision.draw.sprite import mottle, turned
from spoof_vision.pads.design import artwork


def with_coins(picture, places, across_px, seed=1):
    dice = np.random.default_rng(seed)
    for at, kind in zip(places, [*STERLING.values()][seed % 3 :], strict=False):
        shadow = (across_px / 25,) * 2
        draw_coin(dice, kind).paste(
            picture, at, turned(1, across_px / COIN_PX), shadow=shadow, darkness=0.5
        )
    return picture


def pad_with(coins):
    pad = cv2.resize(artwork(1, 2), (256, 256), interpolation=cv2.INTER_AREA)
    return with_coins(pad, [(90, 90), (170, 120), (110, 170), (175, 180)][:coins], 38)


def table_top(width, height):
    grain = mottle(np.random.default_rng(1), (height // 8, width // 60 + 2), 3)
    wood = np.array([120, 160, 195]) * (1 + 0.04 * cv2.resize(grain, (width, height))[..., None])
    return wood.astype(np.uint8)
