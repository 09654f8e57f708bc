"""Trains the two small networks that read the squares."""
