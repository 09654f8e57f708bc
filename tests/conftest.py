import gc
import os
import shutil
from types import SimpleNamespace

import pytest
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import MemcachedBytecodeCache

from tests.support.programs import need

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
# The workers already fill every core, and a pool's idle threads spin.
os.environ["OPENCV_FOR_THREADS_NUM"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

SLOW_FIXTURES = {"browser", "broker", "video"}

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More than the cores, since many tests are mostly waiting on a real clock or process."""
    return os.cpu_count() + 2


def pytest_collection_modifyitems(items):
    """The files that wait go first, so that the rest are worked on meanwhile."""
    slow = {item.path for item in items if SLOW_FIXTURES.intersection(item.fixturenames)}
    items.sort(key=lambda item: item.path not in slow)
    gc.freeze()  # or each full collection walks all that has been imported


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once():
    compiled = {}  # in memory, since some tests fill the disk
    cache = MemcachedBytecodeCache(SimpleNamespace(get=compiled.get, set=compiled.__setitem__))
    Flask.jinja_options = {"bytecode_cache": cache}


@pytest.fixture(autouse=True)
def nobodys_own_data(tmp_path, monkeypatch):
    monkeypatch.setattr("spoof_table.settings.folders.INSTALLED", tmp_path / "not installed")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "state"))
    monkeypatch.setattr("spoof_table.drivers.number_pads.devices.INPUT_DEVICES", tmp_path / "input")
    monkeypatch.setattr("spoof_table.drivers.system_health.BOARD_MODEL", tmp_path / "model")
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)


@pytest.fixture(scope="session")
def network():
    from spoof_vision.counting.network import Network

    return Network()


@pytest.fixture
def spoof(capfd, tmp_path, monkeypatch):
    """Runs the command in an empty folder, and gives its status, output lines and error lines."""
    from spoof_table.cli.main import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        return status, out.splitlines(), err.splitlines()

    return run


@pytest.fixture
def stored_table(tmp_path):
    """Opens a table on a data folder. Opening another is switching it off and on again."""
    from tests.support.stored_table import StoredTable

    def switch_on(**settings):
        while opened:
            opened.pop().close()
        opened.append(StoredTable(tmp_path / "data", **settings))
        return opened[0]

    opened = []
    yield switch_on
    for table in opened:
        table.close()


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session, since Playwright holds the thread's event loop while it runs."""
    from playwright.sync_api import sync_playwright

    need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def new_phone(browser):
    from tests.support.browser_phone import BrowserPhone

    def take_out():
        phones.append(BrowserPhone(browser))
        return phones[-1]

    phones = []
    yield take_out
    for phone in phones:
        phone.context.close()
    assert not [complaint for phone in phones for complaint in phone.complaints]
