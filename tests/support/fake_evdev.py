"""USB sockets with number pads and keyboards in them, as evdev shows those."""

import errno
from itertools import count
from types import SimpleNamespace

import evdev
from evdev import InputEvent, ecodes

PAD_KEYS = [code for name, code in ecodes.ecodes.items() if name.startswith("KEY_KP")]
EVERY_KEY = [*range(1, 128)]


class Plug:
    """What is in one socket. Most real pads claim every key, as this does unless told."""

    def __init__(self, node, socket, keys, name, product):
        self.node, self.name, self.phys = node, name, f"usb-0000:00:14.0-{socket}/input0"
        self.info = SimpleNamespace(bustype=ecodes.BUS_USB, vendor=0x04D9, product=product)
        self.keys, self.events, self.down = keys, [], set()
        self.grabbed = self.opened = False
        self.leaked = []  # the keys that other programs heard go down
        node.touch()

    def send(self, name, value):
        code = ecodes.ecodes[f"KEY_{name}"]
        (self.down.add if value else self.down.discard)(code)
        self.leaked += [name] * (value == 1 and not self.grabbed)
        if self.opened:
            self.events += [
                InputEvent(0, 0, ecodes.EV_MSC, ecodes.MSC_SCAN, 1),
                InputEvent(0, 0, ecodes.EV_KEY, code, value),
                InputEvent(0, 0, ecodes.EV_SYN, ecodes.SYN_REPORT, 0),
            ]

    def pull(self):
        self.node.unlink()

    # The rest is `evdev.InputDevice`.

    def capabilities(self):
        return {ecodes.EV_KEY: self.keys}

    def active_keys(self):
        return [*self.down]

    def read(self):
        if not self.node.exists():
            raise OSError(errno.ENODEV, "No such device")
        if not self.events:
            raise BlockingIOError
        events, self.events = self.events, []
        yield from events

    def grab(self):
        assert not self.grabbed
        assert not self.down
        self.grabbed = True

    def ungrab(self):
        assert self.grabbed
        self.grabbed = False

    def set_led(self, led, on):
        pass

    def close(self):
        self.grabbed = self.opened = False


class Sockets:
    def __init__(self, folder, monkeypatch):
        folder.mkdir(exist_ok=True)
        self._nodes, self._plugs = (folder / f"event{n}" for n in count()), {}
        monkeypatch.setattr(evdev, "list_devices", lambda _: [*map(str, folder.glob("event*"))])
        monkeypatch.setattr(evdev, "InputDevice", self._open)

    def plug(self, socket, keys=EVERY_KEY, name="HID 04d9:1203", product=0x1203):
        plug = Plug(next(self._nodes), socket, keys, name, product)
        self._plugs[str(plug.node)] = plug
        return plug

    def _open(self, path):
        self._plugs[path].opened = True
        return self._plugs[path]
