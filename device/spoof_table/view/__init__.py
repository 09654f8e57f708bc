"""Works out what may be shown, from the referee's state. No I/O."""
