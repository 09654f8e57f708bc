"""The real avrdude, against the Nano's old bootloader running in the simulator."""

import os
import re
import select
import termios
import threading
from argparse import Namespace
from contextlib import closing, contextmanager

import pytest

from spoof_table.cli import flash
from spoof_table.cli.main import main
from spoof_table.drivers.keypads import flashing, ports
from spoof_table.text.errors import BadInputError
from tests.drivers.keypads.nano import BOOTLOADER_AT, chunks_of, old_bootloader
from tests.support.mock_keypad import Cable
from tests.support.programs import need

SPIN = ":02000000FFCF30\n:00000001FF\n"  # a program that does nothing


def run(port=None, seat=None, file=None):
    flash.main(Namespace(port=port, seat=seat, hex=file))


@contextmanager
def plugged_in(nano, bootloader_speed):
    """The chip waits for avrdude, so that a slow machine cannot time the bootloader out."""
    done = threading.Event()

    def serve():
        while not done.is_set():
            heard, speed = cable.read(), termios.tcgetattr(watcher)[4]
            if speed == termios.B38400 and nano.flash[0] != 0xFF:
                cable.write(nano.run(20, heard))
            elif heard and speed == bootloader_speed:
                said = nano.run(1, heard)
                while (more := nano.run(2)) or nano.unheard:
                    said += more
                cable.write(said)
            elif heard:
                cable.write(b"\xfe\x80")  # what an answer at the wrong speed looks like
            else:
                select.select([], [], [], 0.001)

    nano.run(250)  # while it blinks
    with closing(Cable()) as cable:
        watcher = os.open(cable.port, os.O_RDONLY | os.O_NOCTTY)
        thread = threading.Thread(target=serve)
        thread.start()
        try:
            yield cable.port
        finally:
            done.set()
            thread.join()
            os.close(watcher)


@pytest.fixture
def blank(nano):
    need("avrdude")
    return nano(image=None, bootloader=old_bootloader())


@pytest.fixture
def avrdude_is_there(tmp_path, monkeypatch):
    (tmp_path / "avrdude").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.mark.parametrize(
    ("speed", "seat", "says"),
    [
        (termios.B115200, None, "will be given a seat by the table"),
        (termios.B57600, 4, "is seat 4"),
    ],
    ids=["115200", "57600"],
)
def test_a_blank_nano_becomes_a_keypad(blank, speed, seat, says, monkeypatch, capsys):
    monkeypatch.setattr(flashing, "ANSWER_S", 300)
    bootloader = blank.flash[BOOTLOADER_AT:]
    with plugged_in(blank, speed) as port:
        monkeypatch.setattr(ports, "usb_ports", lambda: [port])
        run(seat=seat)
    assert f"Keypad {blank.identity:08X} has firmware 1, and {says}." in capsys.readouterr().out
    assert blank.identity
    assert blank.seat == (seat or 0)
    for address, data in chunks_of(flashing.IMAGE):
        assert bytes(blank.flash[address : address + len(data)]) == data
    assert blank.flash[BOOTLOADER_AT:] == bootloader


def sign_as(nano, last_byte):
    """The bootloader answers with a signature that is built into it: `ldi r24, 0x0F` is its end."""
    ends = list(re.finditer(rb"\x85\xe9.{2,4}(\x8f\xe0)", bytes(nano.flash), re.DOTALL))
    assert ends
    for end in ends:
        nano.flash[slice(*end.span(1))] = bytes([0x80 | last_byte & 15, 0xE0 | last_byte >> 4])


def test_a_clone_with_an_atmega328pb_becomes_a_keypad(blank, monkeypatch):
    monkeypatch.setattr(flashing, "ANSWER_S", 300)
    sign_as(blank, 0x16)
    with plugged_in(blank, termios.B115200) as port:
        run(port, seat=2)
    assert blank.seat == 2


def test_a_board_with_any_other_chip_is_left_as_it_was(blank):
    sign_as(blank, 0x87)
    with plugged_in(blank, termios.B115200) as port, pytest.raises(BadInputError, match="neither"):
        run(port)
    assert blank.flash[0] == 0xFF


def test_a_program_that_is_not_a_keypad_is_noticed(blank, tmp_path, monkeypatch):
    monkeypatch.setattr(flashing, "ANSWER_S", 0.1)
    (tmp_path / "spin.hex").write_text(SPIN)
    with (
        plugged_in(blank, termios.B115200) as port,
        pytest.raises(BadInputError, match="was flashed, but does not answer as a keypad"),
    ):
        run(port, file=tmp_path / "spin.hex")
    assert blank.flash[:2] == [0xFF, 0xCF]


def test_a_board_with_no_bootloader_gets_one_line_with_avrdudes_reason(blank):
    with plugged_in(blank, None) as port, pytest.raises(BadInputError) as raised:
        run(port)
    assert re.fullmatch(r".*\(at 115200 baud, .*sync.*; at 57600 baud, .*\)", str(raised.value))


def test_without_avrdude_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInputError, match="apt install avrdude"):
        run(str(tmp_path / "port"))


@pytest.mark.usefixtures("avrdude_is_there")
@pytest.mark.parametrize(
    ("found", "says"), [([], "no USB serial port"), (["one", "two"], "--port: one, two")]
)
def test_it_does_not_guess_the_port(found, says, monkeypatch):
    monkeypatch.setattr(ports, "usb_ports", lambda: found)
    with pytest.raises(BadInputError, match=says):
        run()


@pytest.mark.usefixtures("avrdude_is_there")
def test_a_port_that_is_missing_or_in_use_is_refused(tmp_path):
    with pytest.raises(BadInputError, match="gone: no such port"):
        run(str(tmp_path / "gone"))
    with (
        closing(Cable()) as cable,
        ports.open_port(cable.port),
        pytest.raises(BadInputError, match=r"in use by another program .*systemctl stop"),
    ):
        run(cable.port)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (None, "No such file"),
        ("", "not a whole Intel HEX"),
        ("\x7fELF…", "not a whole Intel HEX"),
        (SPIN.replace("30", "31"), "not a whole Intel HEX"),
        (SPIN.split()[0], "not a whole Intel HEX"),
        (":02780000FFCFB8\n:00000001FF\n", "does not fit"),
        (":020000040001F9\n" + SPIN, "does not fit"),
    ],
)
def test_a_bad_image_is_refused_before_the_port_is_touched(text, says, tmp_path):
    if text is not None:
        (tmp_path / "bad.hex").write_text(text, encoding="utf-8")
    with pytest.raises(BadInputError, match=says):
        run(str(tmp_path / "port"), file=tmp_path / "bad.hex")


@pytest.mark.parametrize("seat", [0, 13])
def test_a_seat_that_no_table_has_is_refused(seat, tmp_path, capsys):
    assert main(["flash", "--port", str(tmp_path / "port"), "--seat", str(seat)]) == 2
    assert "from 1 to 12" in capsys.readouterr().err
