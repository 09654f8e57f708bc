"""The values that pass between folders: inputs, records, health and the view. No I/O."""
