"""Twelve-key keypads on USB serial ports. docs/keypad.md has the protocol."""
