"""Photographs of wood, cloth, food and print, from Sweet Home 3D's furniture libraries."""

from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

import cv2
import numpy as np

from spoof_vision.arrays import Picture

FOLDER = Path("/usr/share/sweethome3d/furniture")  # Debian's sweethome3d-furniture
_LIBRARIES = ("BlendSwap-CC-0", "BlendSwap-CC-BY", "KatorLegaz", "Scopia")
_SHORT_SIDE_PX = (128, 512)


def textures(folder: Path) -> list[Picture]:
    found = []
    for data in dict.fromkeys(_files(folder)):
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
        if picture is not None and (side := min(picture.shape[:2])) >= _SHORT_SIDE_PX[0]:
            scale = min(1, _SHORT_SIDE_PX[1] / side)
            found.append(
                cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            )
    return found


def _files(folder: Path) -> Iterator[bytes]:
    for library in _LIBRARIES:
        with ZipFile(folder / f"{library}.sh3f") as archive:
            for name in archive.namelist():
                # Those nearer the top are icons of the furniture.
                if name.count("/") > 1 and name.lower().endswith((".jpg", ".jpeg", ".png")):
                    yield archive.read(name)
