"""Twelve-key keypads on USB serial ports. firmware/README.md has the protocol."""
