import os
import subprocess
import time

import pytest

from spoof_table.room.broker_setup import write_broker
from tests.support.crowded_table import free_port
from tests.support.programs import need

PATIENCE_S = 120


class Broker:
    """A real Mosquitto on loopback, with the settings that the table writes for it."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        write_broker(folder, 6, "127.0.0.1", self.port, "127.0.0.1")
        with (folder / "mosquitto.conf").open("a") as settings:
            settings.write("user root\n" * (os.geteuid() == 0))  # or it could not read them
        self.start()

    def start(self):
        command = ["mosquitto", "-c", self.folder / "mosquitto.conf"]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL)

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def broker(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:/usr/sbin")
    need("mosquitto", "mosquitto_passwd")
    broker = Broker(tmp_path / "broker")
    yield broker
    broker.kill()


@pytest.fixture
def until():
    def wait(condition):
        give_up = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < give_up, "it never happened"
            time.sleep(0.05)

    return wait
