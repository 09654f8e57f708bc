import os
import stat

import pytest

from spoof_table.text.files import write_whole


def test_a_file_is_on_the_disk_before_it_takes_the_old_ones_place(tmp_path, monkeypatch):
    (file := tmp_path / "kept").write_bytes(b"old")
    synced = []

    def fsync(handle):
        synced.append((stat.S_ISDIR(os.fstat(handle).st_mode), file.read_bytes()))

    monkeypatch.setattr(os, "fsync", fsync)
    write_whole(file, b"new")
    assert synced == [(False, b"old"), (True, b"new")]


def test_a_save_that_fails_leaves_the_old_file(tmp_path, monkeypatch):
    (file := tmp_path / "kept").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", lambda _: os.close(-1))
    with pytest.raises(OSError, match="descriptor"):
        write_whole(file, b"new")
    assert file.read_bytes() == b"old"


def test_a_secret_is_private_even_after_a_save_that_was_cut_short(tmp_path):
    (tmp_path / "pin.part").touch(0o644)
    write_whole(tmp_path / "pin", b"hash", secret=True)
    assert [stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()] == [0o600]
