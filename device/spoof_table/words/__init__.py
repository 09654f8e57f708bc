"""All that a player reads or hears. No I/O."""
