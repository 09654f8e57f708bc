"""Where a hand is counted: from the last call to the total."""
