"""Radio waves and saved networks, in place of NetworkManager. The trial has the real one."""

from spoof_table.drivers.wifi.network_manager import NetworkError, Radio
from spoof_table.values.machine import Hotspot
from spoof_table.words import wifi as words

HOTSPOT = "the hotspot"


class FakeNetwork:
    def __init__(self):
        self.in_range, self.saved = {}, {}  # passwords, by name
        self.on, self.trial = None, None
        self.cable = self.autostart = False
        self.switched_on, self.phones, self.password, self.stops = True, 0, "abcdefghjk", 0

    @property
    def connected(self):
        if self.on != HOTSPOT and self.on not in self.in_range:
            self.on = None
        return bool(self.on or self.cable)

    def radio(self):
        network = self.on if self.on in self.in_range else ""
        return Radio("wlan0", self.switched_on, self.on == HOTSPOT, network)

    def has_a_cable(self):
        return self.cable

    def scan(self, radio):
        assert self.on != HOTSPOT, "an access point cannot scan"
        return dict.fromkeys(self.in_range, "WPA2")

    def hotspot(self):
        return Hotspot("Spoof Table 1234", self.password), self.autostart

    def start_hotspot(self, radio):
        self.on = HOTSPOT

    def stop_hotspot(self):
        assert self.on == HOTSPOT
        self.on, self.phones, self.stops = None, 0, self.stops + 1

    def start_with_the_computer(self, *, always):
        self.autostart = always

    def change_password(self):
        self.password = self.password[::-1]

    def phones_on_hotspot(self, radio):
        return self.phones

    def knows_a_network(self):
        return bool(self.saved)

    def join_known_network(self, radio):
        self.on = next((name for name, _ in self.saved.items() & self.in_range.items()), None)
        return bool(self.on)

    def try_network(self, radio, name, password, security):
        self.on, self.trial = None, (name, password)
        if self.in_range.get(name) != password:
            raise NetworkError(words.WRONG_PASSWORD if security else words.NOT_FOUND)
        self.on = name

    def keep_trial(self):
        self.saved.update([self.trial])
        self.trial = None

    def forget_trial(self):
        if self.trial and self.on == self.trial[0]:
            self.on = None
        self.trial = None
