"""With this folder on a table's `PYTHONPATH`, it has one webcam, which plays `$SPOOF_FILM`."""

import os
from pathlib import Path
from types import SimpleNamespace

from spoof_table.drivers.camera import attached, sources

attached.UsbCamera = lambda _: sources.VideoFile(Path(os.environ["SPOOF_FILM"]))


def enumerate_cameras(backend):
    return [SimpleNamespace(index=0, name="Drawn camera", vid=1, pid=1)]
