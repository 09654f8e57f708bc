"""Lays a release's record out as the files that its users would have."""

import gzip
import json
import shutil


def rows(record, name):
    """One of the lists that `record.py` wrote."""
    return json.loads((record / f"{name}.json").read_text(encoding="utf-8"))


def unpack(record, folder):
    """`data` is the data folder, and each other `.sqlite.gz` is the journal of one of its name."""
    shutil.copytree(record, folder, dirs_exist_ok=True)
    for packed in record.glob("*.sqlite.gz"):
        data = folder / packed.name.partition(".")[0].replace("journal", "data")
        data.mkdir()
        (data / "journal.sqlite").write_bytes(gzip.decompress(packed.read_bytes()))
        shutil.copy(record / "pin", data)
    if (rest := record / "rest-of-data.zip").exists():
        shutil.unpack_archive(rest, folder / "data")
