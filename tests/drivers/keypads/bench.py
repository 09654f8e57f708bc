"""The real driver and real pyserial, with keypads on pseudo-terminals and time simulated."""

from concurrent.futures import ThreadPoolExecutor, wait

from spoof_table.drivers.keypads.seats import SerialSeats
from spoof_table.values.inputs import KeypadReport, Press
from spoof_table.words import faults
from tests.support.mock_keypad import Cable

TURN_MS = 16


class InStep(ThreadPoolExecutor):
    """Real threads, which simulated time waits for, so that a slow machine changes nothing."""

    def submit(self, *job):
        future = super().submit(*job)
        wait([future])
        return future


class Bench:
    def __init__(self, seats):
        self.ms, self.heard, self.cables, self.other_ports = 0, [], {}, []
        self.cut = set()  # devices whose lines go nowhere, either way
        self.each_turn = []
        self.numbers = seats
        self.seats = SerialSeats(seats, self.heard.append, self.now, lambda: self.ports())

    def now(self):
        return self.ms / 1000

    def ports(self):
        return [*(cable.port for cable in list(self.cables.values())), *self.other_ports]

    @property
    def presses(self):
        return [(news.seat, news.key) for news in self.heard if isinstance(news, Press)]

    @property
    def troubles(self):
        latest = {
            it.seat: it.fault and faults.describe(it.fault)
            for it in self.heard
            if isinstance(it, KeypadReport)
        }
        return {seat: trouble for seat, trouble in latest.items() if trouble}

    def plug(self, *devices):
        for device in devices:
            self.cables[device] = Cable()
        self.wait(1.5)
        return devices

    def unplug(self, device):
        self.cables.pop(device).close()
        device.reset()

    def restart(self):
        self.seats.close()
        self.seats = SerialSeats(self.numbers, self.heard.append, self.now, self.ports)

    def press(self, keypad, *keys):
        for key in keys:
            keypad.press(key)
            self.wait(0.9 if key == "menu" else 0.15)

    def wait(self, seconds, *, polling=True):
        for _ in range(round(seconds * 1000 / TURN_MS)):
            self.ms += TURN_MS
            for device, cable in self.cables.items():
                heard = cable.read()
                said = device.turn(b"" if device in self.cut else heard, self.now())
                cable.write(b"" if device in self.cut else said)
            if polling:
                self.seats.poll(self.now())
                for job in self.each_turn:
                    job()

    def close(self):
        self.seats.close()
        for cable in self.cables.values():
            cable.close()
