from functools import partial
from pathlib import Path

import pytest

from tests.promises.unpacking import rows, unpack

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(record.parent.name for record in HERE.glob("*/commands.json")))
def release(request):
    return request.param


@pytest.fixture
def recorded(release):
    return partial(rows, HERE / release)


@pytest.fixture
def released(release, recorded, tmp_path):
    """The test's own folder, with that release's files in it."""
    unpack(HERE / release, tmp_path)
    for name, text in recorded("files"):
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path
