"""Cameras, and the thread that feeds their frames to the counter."""
