"""The settings file: what may be in it, and what it means."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum, auto
from functools import partial
from pathlib import Path

from spoof_table.drivers.gpio import PIN_FACTORIES, SeatPins
from spoof_table.room.client import Login
from spoof_table.room.messages import MOST_TABLES
from spoof_table.rules.house import CHOICES, MAX_PLAYERS, MIN_PLAYERS, House
from spoof_table.settings.toml_file import Section
from spoof_table.text.spelling import (
    number_between,
    plain,
    quoted,
    screen_size,
    spelled_out,
    unknown,
)
from spoof_table.words.screen import DARES

EXAMPLE = Path(__file__).with_name("example.toml")  # the standard build
_FREE_PINS = (2, 27)


class CameraKind(StrEnum):
    """Where the frames come from."""

    AUTO = auto()  # whichever is found
    PICAMERA2 = auto()
    USB = auto()
    VIDEO = auto()
    NONE = auto()


@dataclass(frozen=True)
class CameraSettings:
    """The `[camera]` section of the settings file."""

    kind: CameraKind
    device: int | str
    height_mm: int
    file: Path | None
    weights: Path | None
    keep_corrections: bool
    corrections_folder: Path | None  # None for the data folder


@dataclass(frozen=True)
class Settings:
    """The whole settings file, checked."""

    seats: int
    house: House
    dares: tuple[str, ...]
    window: tuple[int, int] | None  # None for the whole screen
    flat: bool
    keyboard: bool
    camera: CameraSettings
    pin_factory: str
    debounce_ms: int
    pins: Mapping[int, SeatPins]
    keypad_seats: tuple[int, ...]
    ports: tuple[str, ...]  # none for every USB serial port
    number_pads: bool
    page_port: int  # 0 for no page
    room: Login | None  # None for a table on its own
    calm: bool = False  # nothing on the screen moves
    page_address: str = ""  # none to find it from the network
    hotspot: bool = True  # the service may change the Wi-Fi
    gpio_chip: int | None = None  # None to find it by its label

    @property
    def looks_after_the_wifi(self) -> bool:
        """With no page, a hotspot would lead nowhere."""
        return self.hotspot and bool(self.page_port)

    def with_seats(self, seats: int) -> "Settings":
        """The buttons and keypads of any higher seat are left out."""
        return replace(
            self,
            seats=seats,
            pins={seat: pins for seat, pins in self.pins.items() if seat <= seats},
            keypad_seats=tuple(seat for seat in self.keypad_seats if seat <= seats),
        )


def read_settings(file: Path, paths_from: Path | None = None) -> Settings:
    """Paths are taken from the file's own folder unless told."""
    top = Section.read(file)
    top.only(("seats", "rules", "screen", "camera", "gpio", "keypads", "page", "room"))
    seats = top.get("seats", _number(MIN_PLAYERS, MAX_PLAYERS), 6)
    rules = top.section("rules", ("preset", *CHOICES, "dares"))
    screen = top.section("screen", ("size", "layout", "keyboard", "calm"))
    gpio = top.section("gpio", ("pin_factory", "chip", "debounce_ms", "seats"))
    camera = top.section("camera", [setting.name for setting in fields(CameraSettings)])
    pins = _pins(gpio.section("seats", [str(seat) for seat in range(1, MAX_PLAYERS + 1)]), seats)
    keypads = top.section("keypads", ("seats", "ports", "number_pads"))
    page = top.section("page", ("on", "port", "address", "hotspot"))
    keyboard = screen.get("keyboard", _switch, default=True)
    return Settings(
        seats,
        _house(rules, seats),
        rules.get("dares", _dares, DARES),
        screen.get(
            "size", lambda size: None if plain(str(size)) == "full" else screen_size(size), None
        ),
        screen.get("layout", _word(("upright", "flat")), "upright") == "flat",
        keyboard,
        _camera(camera, paths_from or file.parent),
        gpio.get("pin_factory", _word(PIN_FACTORIES), "lgpio"),
        gpio.get("debounce_ms", _number(1, 100), 15),
        pins,
        keypads.get("seats", lambda listed: _keypad_seats(listed, seats, pins), ()),
        keypads.get("ports", lambda listed: tuple(map(str, _list(listed, '["/dev/ttyUSB0"]'))), ()),
        keypads.get("number_pads", _switch, default=keyboard),
        page.get("port", _number(1024, 65535), 8080) * page.get("on", _switch, default=True),
        _login(top.section("room", [setting.name for setting in fields(Login)])),
        calm=screen.get("calm", _switch, default=False),
        page_address=page.get("address", _page_address, ""),
        hotspot=page.get("hotspot", _switch, default=True),
        gpio_chip=gpio.get("chip", _number(0, 999), None),
    )


def _house(rules: Section, seats: int) -> House:
    house = House()
    for key in sorted(rules.values, key=lambda key: plain(key) != "preset"):
        if plain(key) != "dares":
            with rules.blame(key):
                house = house.set(key, rules.values[key])
                house.check(max(MIN_PLAYERS, seats - seats % 2))
    return house


def _camera(camera: Section, folder: Path) -> CameraSettings:
    def path(value: object) -> Path:
        if not isinstance(value, str) or not value.isprintable() or not value.strip():
            raise ValueError(f"a path goes in quotes, and {quoted(value)} is not one")
        return folder / value

    def device(value: object) -> int | str:
        named = isinstance(value, str) and any(map(str.isalpha, value))
        return str(value).strip() if named and kind is CameraKind.USB else _number(0, 63)(value)

    # A number with no kind has always meant one of the Pi's own cameras.
    unnamed = "picamera2" if "device" in map(plain, camera.values) else "auto"
    kind = CameraKind(camera.get("kind", _word([*CameraKind]), unnamed))
    file = camera.get("file", path, None)
    with camera.blame():
        if kind is CameraKind.VIDEO and not file:
            raise ValueError('a video camera needs a line such as file = "our-table.mp4"')
    return CameraSettings(
        kind,
        camera.get("device", device, device(0)),
        camera.get("height_mm", _number(200, 3000), 600),
        file,
        camera.get("weights", path, None),
        camera.get("keep_corrections", _switch, default=False),
        camera.get("corrections_folder", path, None),
    )


def _login(room: Section) -> Login | None:
    def host(value: object) -> str:
        if not isinstance(value, str) or not re.fullmatch(r"\w[\w:-]{0,62}(\.[\w-]{1,63})*", value):
            raise ValueError(f"must be a name or an address in quotes, not {quoted(value)}")
        return value

    if not room.values:
        return None
    login = Login(
        room.get("table", _number(1, MOST_TABLES), 0),
        room.get("broker", host, ""),
        room.get("port", _number(1, 65535), 1883),
        room.get("password", str, ""),
    )
    with room.blame():
        if missing := [
            need for need in ("table", "broker", "password") if not getattr(login, need)
        ]:
            raise ValueError(f"a table in a room needs a line for its {missing[0]}")
    return login


def _page_address(value: object) -> str:
    host = value.strip() if isinstance(value, str) else "?"
    if host and not re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63}){0,8}", host, re.ASCII):
        raise ValueError(f'must be like "192.168.1.20" or "spoof.local", not {quoted(value)}')
    return host


def _pins(wired: Section, seats: int) -> dict[int, SeatPins]:
    pins, jobs = {}, dict[int, str]()
    for key in wired.values:
        seat, section = int(key), wired.section(plain(key), [job.name for job in fields(SeatPins)])
        chosen = {
            job: section.get(job, _number(*_FREE_PINS), 0) for job in map(plain, section.values)
        }
        if seat > seats:  # spare pins are left alone
            continue
        with section.blame():
            if missing := sorted({"up", "down", "ok"} - chosen.keys()):
                raise ValueError(f"seat {seat} has no pin for {' or '.join(missing)}")
            for job, pin in chosen.items():
                if pin in jobs:
                    raise ValueError(f"pin {pin} is already {jobs[pin]}")
                jobs[pin] = f"seat {seat}'s {job}"
        pins[seat] = SeatPins(**chosen)
    return pins


def _keypad_seats(value: object, seats: int, wired: Collection[int]) -> tuple[int, ...]:
    listed = set(map(_number(1, seats), _list(value, "[1, 2, 3]")))
    if both := listed.intersection(wired):
        raise ValueError(f"seat {min(both)} already has buttons under [gpio.seats]")
    return tuple(sorted(listed))


def _dares(value: object) -> tuple[str, ...]:
    dares = _list(value, '["Sing your next call"]')
    return tuple(House().set("forfeit", dare).forfeit for dare in dares) or DARES


def _list(value: object, example: str) -> list[object]:
    if not isinstance(value, list):
        raise ValueError(f"must be a list, such as {example}")
    return value


def _number(least: int, most: int) -> Callable[[object], int]:
    return partial(number_between, least, most)


def _word(known: Collection[str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if (word := spelled_out(value)) not in known:
            raise ValueError(unknown("value", value, known))
        return word

    return read


def _switch(value: object) -> bool:
    return _word(("true", "false"))(value) == "true"
