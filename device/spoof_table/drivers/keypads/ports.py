"""Finds, opens and writes to serial ports."""

import errno
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from spoof_table.drivers.keypads.protocol import BAUD

if TYPE_CHECKING:  # a table with no keypads never loads pyserial
    from serial import Serial

PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)  # which pyserial's own exception is
if sys.platform != "win32":
    with suppress(ImportError):
        import termios

        PORT_ERRORS += (termios.error,)
_WRITE_TIMEOUT_S = 0 if sys.platform == "win32" else None
MOST_BYTES_A_READ = 4096
IN_USE = "in use by another program"
_REASONS = {
    errno.EACCES: "permission denied: this user must be in the dialout group",
    errno.EAGAIN: IN_USE,
    errno.EBUSY: IN_USE,
    errno.ENOENT: "no such port",
}


def usb_ports() -> list[str]:
    from serial.tools.list_ports import comports

    return sorted(port.device for port in comports() if port.vid is not None)


def open_port(name: str) -> "Serial":
    """This resets a Nano. It may take a while, but reads from the port never wait."""
    from serial import Serial

    return Serial(name, BAUD, timeout=0, write_timeout=_WRITE_TIMEOUT_S, exclusive=True)


def send(port: "Serial", data: bytes) -> None:
    """Drops what will not fit, where pyserial would spin. The protocol makes up for it."""
    if not data:
        return
    if sys.platform == "win32":
        port.write(data)  # with no write timeout to wait for, it only queues them
    else:
        with suppress(BlockingIOError):
            os.write(port.fileno(), data)


def close_port(port: "Serial") -> None:
    with suppress(*PORT_ERRORS):
        port.reset_output_buffer()  # or closing waits for it to drain
    with suppress(*PORT_ERRORS):
        port.close()


def why_not_open(error: BaseException) -> str:
    if isinstance(error, OSError) and error.errno:
        return _REASONS.get(error.errno, os.strerror(error.errno).lower())
    return "does not work as a serial port"
