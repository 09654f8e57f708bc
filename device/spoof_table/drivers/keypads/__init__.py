"""Twelve-key keypads on USB serial ports. docs/keypad.md has the protocol."""

from spoof_table.drivers.keypads.ports import usb_ports
from spoof_table.drivers.keypads.protocol import Tone
from spoof_table.drivers.keypads.seats import Keypad, SerialSeats, UnusablePort

__all__ = ["Keypad", "SerialSeats", "Tone", "UnusablePort", "usb_ports"]
