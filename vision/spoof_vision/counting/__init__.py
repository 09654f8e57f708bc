"""Reads one pad's crop. Start at `counter.py`."""
