"""The memory that `spoof count` takes for a 48-megapixel photo, beside a camera's frame."""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

PHOTO_PX = (8064, 6048)
_SAVED_AS: dict[str, tuple[str, dict[str, Any]]] = {
    "table.jpg": ("RGB", {"quality": 92}),
    "progressive.jpg": ("RGB", {"quality": 92, "progressive": True}),
    "table.png": ("RGB", {"compress_level": 1}),
    "transparent.png": ("RGBA", {"compress_level": 1}),
}
_RUNS = (
    "frame.jpg",
    *_SAVED_AS,
    "snapshot.jpg",
    "table.jpg --draw ringed",
    "snapshot.jpg table.jpg table.png",
)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        # A child starts with its parent's peak, so the parent must never hold a picture.
        painter = multiprocessing.get_context("fork").Process(target=_save_photos)
        painter.start()
        painter.join()
        peaks = {run: _peak_mb(run) for run in _RUNS}
    print("| `spoof count` | Peak | To a frame |")
    for run, peak in peaks.items():
        print(f"| {run} | {peak:.0f} MB | {peak / peaks['frame.jpg']:.1f} |")


def _save_photos() -> None:
    import numpy as np
    from PIL import ExifTags, Image

    from spoof_vision.reading import State
    from tests.support.misprinted_tables import Print, Shown, Table

    table = Table(np.random.default_rng(1), {seat: Print(seat) for seat in range(1, 5)})
    frame = Image.fromarray(table.frame({1: Shown(State.COINS, 2)})[..., ::-1])
    frame.save("frame.jpg")
    sideways = Image.Exif()
    sideways[ExifTags.Base.Orientation] = 6
    photo = frame.resize(PHOTO_PX, box=(288, 0, 2016, 1296))
    for name, (mode, options) in _SAVED_AS.items():
        photo.convert(mode).save(name, exif=sideways, **options)
    frame.resize(PHOTO_PX, box=(0, 0, 400, 300)).save("snapshot.jpg")  # with no pad in it


def _peak_mb(run: str) -> float:
    spoof = str(Path(sys.executable).with_name("spoof"))
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    child = os.posix_spawn(spoof, [spoof, "count", *run.split()], os.environ, file_actions=quiet)
    _, status, usage = os.wait4(child, 0)
    if status:
        raise SystemExit(f"spoof count {run} failed")
    return usage.ru_maxrss * 1024 / 1e6


if __name__ == "__main__":
    main()
