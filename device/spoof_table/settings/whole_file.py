"""Saves a small file so that a power cut leaves either the old one or the new."""

import os
from pathlib import Path


def write_whole(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with (part := file.with_suffix(".part")).open("wb") as copy:
        copy.write(content)
        copy.flush()
        os.fsync(copy)
    part.replace(file)
