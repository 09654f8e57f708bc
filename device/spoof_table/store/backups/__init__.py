"""Copies of the journal: making, keeping and restoring them."""
