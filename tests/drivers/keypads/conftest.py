from contextlib import ExitStack, closing

import pytest

from tests.drivers.keypads.bench import Bench, InStep
from tests.drivers.keypads.nano import Nano, build_rig
from tests.support.mock_keypad import MockKeypad


@pytest.fixture(scope="session")
def rig_library(tmp_path_factory):
    return build_rig(tmp_path_factory.mktemp("rig"))


@pytest.fixture
def nano(rig_library):
    """Makes simulated Nanos."""
    with ExitStack() as made:
        yield lambda *args, **named: made.enter_context(closing(Nano(rig_library, *args, **named)))


@pytest.fixture(params=["mock", "firmware"])
def keypad(request):
    """Makes keypads of each kind in turn, which holds the mock to the firmware."""
    return MockKeypad if request.param == "mock" else request.getfixturevalue("nano")


@pytest.fixture
def bench(monkeypatch):
    """Seats 1 to 3 are serial."""
    monkeypatch.setattr("spoof_table.drivers.keypads.seats.ThreadPoolExecutor", InStep)
    with closing(Bench({1, 2, 3})) as bench:
        yield bench
