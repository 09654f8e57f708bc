"""The referee: presses, readings and time in; records out. No I/O."""
