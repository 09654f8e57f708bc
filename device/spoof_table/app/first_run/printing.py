"""Hands the pads to whatever this computer prints a PDF with."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import click
import numpy as np
from platformdirs import user_downloads_path

from spoof_vision.pads.design import artwork
from spoof_vision.pads.printing import pads_pdf
from spoof_vision.set_up.view import SetUp

_GAP_PX = 8


def pdf_file(folder: Path) -> Path:
    """Downloads is where people look, and a sandboxed viewer cannot open a hidden folder."""
    downloads = user_downloads_path()
    return (downloads if downloads.is_dir() else folder.absolute()) / "spoof-table-pads.pdf"


def open_to_print(pads: Sequence[int], file: Path) -> None:
    """Raises `OSError` if the file cannot be saved."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(pads_pdf(pads))
    click.launch(str(file))


@cache
def picture_of(pads: tuple[int, ...]) -> SetUp:
    """Up to four of them, side by side."""
    gap = ((_GAP_PX, _GAP_PX), (_GAP_PX, _GAP_PX), (0, 0))
    sheets = [np.pad(artwork(pad, 3), gap, constant_values=255) for pad in pads[:4]]
    rows = [sheets[:2], sheets[2:]] if len(sheets) == 4 else [sheets]
    return SetUp(np.vstack([np.hstack(row) for row in rows]), ())
