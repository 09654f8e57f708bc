"""Reads a picture file the way a person would see it."""

import math
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from spoof_vision.arrays import Picture

MAX_MEGABYTES = 100
MAX_MEGAPIXELS = 64
MIN_SIDE_PX = 32
ENOUGH_TO_COUNT_PX = 2600
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
_TOO_MANY_PIXELS = f"the picture is over the limit of {MAX_MEGAPIXELS} megapixels"
_NOT_A_PICTURE = "not a picture that I can read (try JPEG, PNG, WebP, BMP or TIFF)"
_HEIC = (
    "a HEIC photo, which I cannot read. Convert it to JPEG: on a Mac, open it in Preview and "
    "choose File > Export; on Linux, run heif-convert IN.heic OUT.jpg. An iPhone takes JPEGs if "
    "you choose Settings > Camera > Formats > Most Compatible"
)
_HEIC_MARKS = (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1")
_ORIENTATION = ExifTags.Base.Orientation
_STRIP_PX = 32


class PhotoError(ValueError):
    """A file that cannot be read as a picture. The message names the file and the cause."""


def read_photo(path: Path, enough_px: int | None = None) -> Picture:
    """The picture in BGR, the right way up, with anything transparent shown as white.

    To save memory, a picture may be shrunk as long as its longer side keeps `enough_px`.
    """
    try:
        return _decode(path, enough_px)
    except UnidentifiedImageError:
        cause = _HEIC if _is_heic(path) else _NOT_A_PICTURE
    except Image.DecompressionBombError:
        cause = _TOO_MANY_PIXELS
    except OSError as error:
        cause = error.strerror or f"the picture is damaged ({error})"
    except (ValueError, SyntaxError, EOFError) as error:
        cause = str(error)
    raise PhotoError(f"{path}: {cause}")


def _decode(path: Path, enough_px: int | None) -> Picture:
    size = path.stat().st_size
    if not path.is_file():
        raise ValueError("a folder, not a picture" if path.is_dir() else "not an ordinary file")
    if not size:
        raise ValueError("the file is empty")
    if size > MAX_MEGABYTES * 1e6:
        raise ValueError(f"the file is over the limit of {MAX_MEGABYTES} MB")
    with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as opened:
        if opened.width * opened.height > MAX_MEGAPIXELS * 1e6:
            raise ValueError(_TOO_MANY_PIXELS)
        if min(opened.size) < MIN_SIDE_PX:
            raise ValueError(f"the picture is under {MIN_SIDE_PX} pixels across")
        if enough_px:
            share = enough_px / max(opened.size)
            opened.draft(None, (math.ceil(opened.width * share), math.ceil(opened.height * share)))
        opened.load()
        image = _reduced(opened, max(1, max(opened.size) // enough_px) if enough_px else 1)
        image.getexif()[_ORIENTATION] = opened.getexif().get(_ORIENTATION, 1)
        opened.close()  # leaving the block would close the file, but keep the pixels
    ImageOps.exif_transpose(image, in_place=True)
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """In RGB. It is done in strips, because each conversion makes a copy."""
    small = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for row in range(0, small.height, _STRIP_PX):
        top, bottom = row * factor, min((row + _STRIP_PX) * factor, image.height)
        small.paste(_opaque(image.crop((0, top, image.width, bottom))).reduce(factor), (0, row))
    return small


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA"))
    return image.convert("RGB")


def _is_heic(path: Path) -> bool:
    """By what it holds, since people rename them to .jpg."""
    with path.open("rb") as file:
        return file.read(12)[4:].startswith(_HEIC_MARKS)
