"""`spoof championship`."""
