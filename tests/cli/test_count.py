import io
import json

import cv2
import numpy as np
import pytest
from PIL import Image

from spoof_vision.draw.overhead import Overhead
from spoof_vision.draw.punter import Punter
from spoof_vision.photo import read_photo
from tests.support.pictures import pad_with


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def test_a_crop_gives_one_line_with_no_seat_and_its_count_is_not_capped(spoof, tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), pad_with(4))
    line = '{"file": "a.png", "state": "coins", "coins": 4, "sure": true, "complete": true}'
    assert spoof("count", "a.png", "--json") == (0, [line], [])


def test_a_table_gives_a_line_for_each_pad(spoof, tmp_path):
    dice = np.random.default_rng(1)
    poses = {1: (2, 1), 2: (0, 1), 4: (3, 0)}
    punters = {Punter(dice, seat, seat): pose for seat, pose in poses.items()}
    things = [
        t
        for p, (coins, opened) in punters.items()
        for t in p.things(p.showing(dice, coins), 1, opened)
    ]
    cv2.imwrite(str(tmp_path / "table.jpg"), Overhead(dice, 4).frame(things))
    lines = [json.loads(line) for line in spoof("count", "table.jpg", "--json")[1]]
    seen = [(line["seat"], line["state"], line["coins"]) for line in lines]
    assert seen == [(1, "coins", 2), (2, "palm", 0), (3, "bare", 0), (4, "fist", 0)]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "empty"),
        (b"these are only words", "not a picture"),
        (encoded(Image.effect_noise((200, 200), 50), "JPEG")[:3000], "damaged"),
        ((9000, 9000), "64 megapixels"),
        ((20000, 20000), "64 megapixels"),
        (encoded(Image.new("L", (1, 1)), "PNG"), "under 32 pixels"),
    ],
    ids=["empty", "text", "cut short", "huge", "vast", "tiny"],
)
def test_a_bad_file_gets_its_line_and_the_rest_are_counted(spoof, tmp_path, content, said):
    if isinstance(content, tuple):  # drawn here, or every worker would do it as it starts
        content = encoded(Image.new("1", content), "PNG")
    (tmp_path / "bad.jpg").write_bytes(content)
    cv2.imwrite(str(tmp_path / "good.png"), pad_with(1))
    status, out, err = spoof("count", "bad.jpg", "gone.jpg", ".", "good.png")
    assert (status, out, len(err)) == (2, ["good.png: 1 coin"], 3)
    assert err[0].startswith("spoof: bad.jpg: ")
    assert said in err[0]


def test_ringed_copies_never_overwrite_an_original(spoof, tmp_path):
    (tmp_path / "more").mkdir()
    for name in ("a.png", "more/a.png"):
        cv2.imwrite(str(tmp_path / name), pad_with(2))
    assert spoof("count", "a.png", "more/a.png", "--draw", ".")[0] == 0
    assert (read_photo(tmp_path / "a.png") == pad_with(2)).all()
    assert all((read_photo(tmp_path / f"a-{n}.png") != pad_with(2)).any() for n in (2, 3))


def test_weights_that_are_not_weights_are_refused(spoof, tmp_path):
    (tmp_path / "w.onnx").write_text("nothing of the sort")
    assert spoof("count", "a.png", "--weights", "w.onnx")[::2] == (
        2,
        ["spoof: w.onnx: not the weights of a coin counter"],
    )


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("L", "JPEG"),
        ("LA", "PNG"),
        ("RGBA", "PNG"),
        ("P", "GIF"),
        ("CMYK", "JPEG"),
        ("I;16", "PNG"),
    ],
)
def test_any_kind_of_picture_reads_alike(tmp_path, mode, kind):
    grey = cv2.cvtColor(pad_with(2), cv2.COLOR_BGR2GRAY)
    image = (
        Image.fromarray(grey.astype(np.uint16) << 8)
        if mode == "I;16"
        else Image.fromarray(grey).convert(mode)
    )
    (tmp_path / "a").write_bytes(encoded(image, kind))
    assert np.abs(read_photo(tmp_path / "a").astype(int) - grey[..., None]).mean() < 4


def test_a_phone_held_sideways_is_turned_the_right_way_up(tmp_path):
    upright, exif = pad_with(2)[:200], Image.Exif()
    exif[0x0112] = 6
    (tmp_path / "a").write_bytes(
        encoded(Image.fromarray(np.rot90(upright)[..., ::-1]), "JPEG", exif=exif)
    )
    assert np.abs(read_photo(tmp_path / "a").astype(int) - upright).mean() < 5


def test_what_is_transparent_is_not_seen(tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), np.dstack([pad_with(3), np.zeros((256, 256), np.uint8)]))
    assert read_photo(tmp_path / "a.png").min() == 255
