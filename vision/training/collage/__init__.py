"""Scenes to learn from, put together out of photographs and drawings."""
