"""The palm and heap networks, their batches, and a stage of their training."""
