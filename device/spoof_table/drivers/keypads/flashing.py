"""Puts the firmware on a keypad through avrdude, and checks that it answers."""

import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import NamedTemporaryFile

from serial import Serial

from spoof_table.drivers.keypads import ports
from spoof_table.drivers.keypads.link import Link, Status
from spoof_table.text.errors import BadInputError

IMAGE = files("spoof_table.drivers.keypads") / "firmware.hex"
BOOTLOADER_BAUDS = (115200, 57600)  # the Nano's new one, and its old one
CHIPS = ("atmega328p", "atmega328pb")  # many clones have the second, which runs the same image
ROOM_BYTES = 30720  # below the old bootloader, which is the bigger
AVRDUDE_S = 120.0
ANSWER_S = 10.0
_LISTEN_EVERY_S = 0.02
_MOST_HEX_BYTES = 2**20
_DATA, _END, _START_ADDRESSES = 0, 1, (3, 5)  # kinds of Intel HEX record


def flash(name: str, image: bytes, seat: int | None, starting: Callable[[], None]) -> Status:
    """Programs the keypad on that port, and gives what it then says of itself."""
    # The port is held, so that a table that is running cannot take it half way through.
    with _opened(name), NamedTemporaryFile(suffix=".hex", buffering=0) as copy:
        copy.write(image)
        starting()
        _program(name, copy.name)
    with _opened(name) as port:
        return _greet(port, seat)


def need_avrdude() -> None:
    if not shutil.which("avrdude"):
        raise BadInputError("flashing needs avrdude: sudo apt install avrdude")


def only_port() -> str:
    match ports.usb_ports():
        case []:
            raise BadInputError("there is no USB serial port: plug the keypad in")
        case [only]:
            return only
        case several:
            raise BadInputError(f"choose a port with --port: {', '.join(several)}")


def read_image(file: Path) -> bytes:
    """avrdude would find a bad file only after a reset, and would write over the bootloader."""
    try:
        with file.open("rb") as stream:
            image = stream.read(_MOST_HEX_BYTES)
    except OSError as error:
        raise BadInputError(f"{file}: {error.strerror}") from error
    records = [
        bytes.fromhex(line[1:].decode()) if re.fullmatch(rb":([0-9A-Fa-f]{2}){5,}", line) else b""
        for line in image.split()
    ]
    sound = all(
        record and len(record) == record[0] + 5 and not sum(record) % 256 for record in records
    )
    if not sound or len(records) < 2 or records[-1][3] != _END:
        raise BadInputError(f"{file} is not a whole Intel HEX file")
    for record in records:
        if record[3] == _DATA:
            fits = int.from_bytes(record[1:3]) + record[0] <= ROOM_BYTES
        else:  # the other kinds move all that follows up, unless by nothing
            fits = record[3] in _START_ADDRESSES or not any(record[4:-1])
        if not fits:
            raise BadInputError(f"{file} does not fit in a Nano's {ROOM_BYTES} bytes")
    return image


@contextmanager
def _opened(name: str) -> Iterator[Serial]:
    try:
        port = ports.open_port(name)
    except ports.PORT_ERRORS as error:
        reason = ports.why_not_open(error)
        if reason == ports.IN_USE:
            reason += " (to stop the table: sudo systemctl stop spoof-table)"
        raise BadInputError(f"{name}: {reason}") from error
    try:
        yield port
    except ports.PORT_ERRORS as error:
        raise BadInputError(f"{name} was cut off: check the cable, and flash it again") from error
    finally:
        ports.close_port(port)


def _program(name: str, file: str) -> None:
    complaints = []
    for baud in BOOTLOADER_BAUDS:
        for chip in CHIPS:
            if not (complaint := _avrdude(name, file, baud, chip)):
                return
            if "signature" not in complaint.lower():
                break
        else:
            raise BadInputError(f"{name} has neither an ATmega328P nor an ATmega328PB on it")
        complaints.append(f"at {baud} baud, {complaint}")
    raise BadInputError(f"avrdude could not flash {name} as a Nano ({'; '.join(complaints)})")


def _avrdude(name: str, file: str, baud: int, chip: str) -> str | None:
    """What went wrong, if anything."""
    # Resolved, because avrdude reads some names, such as net:HOST:PORT, as not being files.
    command = ["avrdude", "-qq", f"-p{chip}", "-carduino", f"-P{Path(name).resolve()}", f"-b{baud}"]
    try:
        done = subprocess.run(
            [*command, "-xattempts=2", "-D", f"-Uflash:w:{file}:i"],
            capture_output=True,
            timeout=AVRDUDE_S,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return "it never finished"
    return _complaint(done.stderr.decode(errors="replace")) if done.returncode else None


def _complaint(stderr: str) -> str:
    """The first thing that went wrong, leaving out that the port has no reset line."""
    lines = [line.strip() for line in stderr.splitlines() if line.strip() and "TIOCM" not in line]
    return re.sub(r"^avrdude[^:]*: ", "", lines[0]) if lines else "it gave no reason"


def _greet(port: Serial, seat: int | None) -> Status:
    """Waits until the keypad says that it has stored an identity, and the seat if one is given."""
    started = time.monotonic()
    link = Link(started)
    while (now := time.monotonic()) - started < ANSWER_S:
        link.hear(port.read(ports.MOST_BYTES_A_READ), now)
        link.seat = seat or link.seat
        status = link.status
        if link.alive and status and (status.identity, status.seat) == (link.identity, link.seat):
            return status
        ports.send(port, link.to_say())
        time.sleep(_LISTEN_EVERY_S)
    raise BadInputError(f"{port.port} was flashed, but does not answer as a keypad")
