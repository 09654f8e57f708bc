"""The settings file, and the folders that a table uses."""
