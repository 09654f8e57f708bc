"""Loads the network that ships, or one that the user names."""

from pathlib import Path

import cv2
import numpy as np

from spoof_table.drivers.camera.sources import hush_opencv
from spoof_table.text.errors import BadInputError
from spoof_vision.counting.network import Network
from spoof_vision.pads.design import CROP_PX


def load_network(weights: Path | None) -> Network:
    hush_opencv()
    if weights is None:
        return Network()
    if not weights.is_file():
        raise BadInputError(f"{weights}: there is no such weights file")
    try:
        network = Network(weights)
        network.glance(np.zeros((CROP_PX, CROP_PX, 3), np.uint8))
    except (cv2.error, ValueError, IndexError) as error:
        raise BadInputError(f"{weights}: not the weights of a coin counter") from error
    return network
