"""Photos as phones save them."""

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from spoof_vision.photo import PhotoError, read_photo
from tests.support.pictures import pad_with


@pytest.mark.parametrize("name", ["IMG_0001.HEIC", "renamed.jpg"])
def test_a_heic_photo_is_told_how_to_be_converted(tmp_path, name):
    (tmp_path / name).write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(200))
    with pytest.raises(PhotoError, match=r"a HEIC photo.* Convert it to JPEG"):
        read_photo(tmp_path / name)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(
    ("mode", "kind"), [("RGB", "JPEG"), ("RGBA", "PNG"), ("P", "PNG"), ("RGB", "TIFF")]
)
def test_a_large_photo_is_shrunk_and_turned_as_a_viewer_would(tmp_path, mode, kind, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = Image.fromarray(pad_with(3)[:200]).resize((1001, 703)).convert(mode)
    stored.save(tmp_path / "a", kind, exif=exif)
    picture = read_photo(tmp_path / "a", enough_px=300)
    stored.getexif()[ExifTags.Base.Orientation] = orientation
    viewed = ImageOps.exif_transpose(stored).convert("RGB")
    assert 300 <= max(picture.shape) < 600
    assert (picture.shape[0] > picture.shape[1]) == (orientation > 4)
    assert (
        np.abs(np.asarray(viewed.resize(picture.shape[1::-1]), int) - picture[..., ::-1]).mean() < 6
    )
