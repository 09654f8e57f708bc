"""Shop-bought USB number pads, one to a seat, on Linux. See docs/number-pads.md."""
