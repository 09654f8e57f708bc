"""The diagrams, the default pin map, the firmware and the key caps all say the same."""

import json
import re
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path

import pytest
from gpiozero.pins.pi import PiBoardInfo
from wireviz.wireviz import parse

from spoof_table.settings.settings import read_settings
from tests.hardware.drawings import HARDWARE, changed_since

ROOT = HARDWARE.parent
PINS = read_settings(Path(str(files("spoof_table.settings") / "example.toml"))).pins
REVISIONS = {"Pi 4": 0xB03114, "Pi 5": 0xC04170}
RESISTOR = "330 Ω"


class Diagram:
    """As WireViz reads it. An end is a connector's name and a pin's label."""

    def __init__(self, name):
        harness = parse((HARDWARE / "wiring" / f"{name}.yml").read_text(), return_types="harness")
        self.connectors = harness.connectors
        self.wires = [
            (
                self._end(wire.from_name, wire.from_pin),
                self._end(wire.to_name, wire.to_pin),
                cable.colors[wire.via_port - 1],
            )
            for cable in harness.cables.values()
            for wire in cable.connections
        ]

    def _end(self, name, pin):
        connector = self.connectors[name]
        labels = connector.pinlabels or connector.pins
        return name, labels[connector.pins.index(pin)]

    def source(self, end):
        """The one end that feeds this one."""
        (start,) = [start for start, finish, _ in self.wires if finish == end]
        return start

    def source_through_resistor(self, end):
        resistor = self.source(end)
        assert self.connectors[resistor[0]].type == RESISTOR
        return self.source(resistor)


def firmware_pins(name):
    (numbers,) = re.findall(
        rf"#define {name} \{{?([\d, ]+)", (ROOT / "firmware/pins.h").read_text()
    )
    return [("Nano", f"D{int(number)}") for number in numbers.split(",")]


def firmware_rows():
    (codes,) = re.findall(r"codes\[KEYS\] = \{(.*?)\}", (ROOT / "firmware/keys.c").read_text())
    keys = codes.replace("KEY_BACK", "Back").replace("KEY_OK", "OK").split(", ")
    return [keys[first : first + 3] for first in range(0, len(keys), 3)]


def test_every_seat_in_the_diagram_has_pins_in_the_settings():
    drawn = {name for name in Diagram("header").connectors if name.startswith("Seat")}
    assert drawn == {f"Seat {seat}" for seat in PINS}


@pytest.mark.parametrize("seat", PINS)
def test_a_seat_is_wired_to_its_default_pins(seat):
    header, name = Diagram("header"), f"Seat {seat}"
    drawn = {job: header.source((name, job.upper()))[1] for job in ("up", "down", "ok")}
    drawn["lamp"] = header.source_through_resistor((name, "LAMP"))[1]
    assert drawn == {job: f"GPIO{pin}" for job, pin in asdict(PINS[seat]).items()}
    assert header.source((name, "GROUND"))[1] == "GND"


@pytest.mark.parametrize("model", REVISIONS)
def test_the_header_is_numbered_as_on_the_board_with_one_wire_to_a_pin(model):
    board = PiBoardInfo.from_revision(REVISIONS[model]).headers["J8"].pins
    drawn = [
        pin
        for connector in Diagram("header").connectors.values()
        if connector.type == "On the HAT"
        for pin in zip(connector.pins, connector.pinlabels, strict=True)
    ]
    assert drawn == [(number, board[number].name) for number, _ in drawn]
    assert len(set(drawn)) == 5 * len(PINS)


def test_any_pod_fits_any_socket_and_none_carries_power():
    header, plug = Diagram("header"), Diagram("button_pod").connectors["Plug"]
    for seat in PINS:
        socket = header.connectors[f"Seat {seat}"]
        assert (socket.pins, socket.pinlabels) == (plug.pins, plug.pinlabels)
    wired = {label for (name, label), _, _ in header.wires if name.startswith("Pins")}
    assert {label.rstrip("0123456789") for label in wired} == {"GPIO", "GND"}


def test_each_core_has_one_colour_from_the_pi_to_the_pod():
    at_the_pi = {
        (job, colour) for _, (name, job), colour in Diagram("header").wires if "Seat" in name
    }
    assert at_the_pi == {(job, colour) for (_, job), _, colour in Diagram("button_pod").wires}


def test_a_pods_buttons_and_lamp_go_from_their_cores_to_ground():
    pod = Diagram("button_pod")
    for part in ("UP", "DOWN", "OK", "LAMP"):
        legs = ("long leg", "short leg") if part == "LAMP" else ("either tab", "other tab")
        assert [pod.source((part, leg))[1] for leg in legs] == [part, "GROUND"]


def test_the_matrix_is_wired_as_the_firmware_scans_it():
    keypad, rows = Diagram("keypad"), firmware_rows()
    columns = zip(*rows, strict=True)
    assert [keypad.source(("Rows", " ".join(keys))) for keys in rows] == firmware_pins("ROW_PINS")
    assert [keypad.source(("Columns", " ".join(keys))) for keys in columns] == firmware_pins(
        "COLUMN_PINS"
    )


@pytest.mark.parametrize(
    ("part", "live", "ground"),
    [("Lamp", "long leg", "short leg"), ("Beeper", "either leg", "other leg")],
)
def test_the_keypads_outputs_are_on_the_firmwares_pins(part, live, ground):
    keypad = Diagram("keypad")
    assert [keypad.source_through_resistor((part, live))] == firmware_pins(f"{part.upper()}_PIN")
    assert keypad.source((part, ground)) == ("Nano", "GND")


def test_the_caps_bear_the_firmwares_keys():
    (legends,) = re.findall(
        r"^legends = (.*);", (HARDWARE / "cad/pod.scad").read_text(), re.MULTILINE
    )
    assert json.loads(legends) == firmware_rows()


def test_the_pictures_were_drawn_from_these_diagrams():
    changed = changed_since("pictures/wiring.sha256", "wiring/*.yml")
    assert not changed, "run: make -C hardware pictures"
