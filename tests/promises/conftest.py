import gzip
import json
import shutil
from pathlib import Path

import pytest

RECORD = Path(__file__).with_name("0.1.0")


@pytest.fixture
def recorded():
    """Reads one of the lists that `record.py` wrote."""
    return lambda name: json.loads((RECORD / f"{name}.json").read_text(encoding="utf-8"))


@pytest.fixture
def released(tmp_path, recorded):
    """A folder of that release's files, with its journal in `data` and its backup in `backup`."""
    shutil.copytree(RECORD, tmp_path, dirs_exist_ok=True)
    for name, text in recorded("files"):
        (tmp_path / name).write_text(text)
    for folder, packed in (("data", "journal.sqlite.gz"), ("backup", "backup.sqlite.gz")):
        (tmp_path / folder).mkdir()
        journal = gzip.decompress((RECORD / packed).read_bytes())
        (tmp_path / folder / "journal.sqlite").write_bytes(journal)
        shutil.copy(RECORD / "pin", tmp_path / folder)
    return tmp_path
