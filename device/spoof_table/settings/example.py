"""The commented settings file that ships with the table."""

from pathlib import Path

EXAMPLE = Path(__file__).with_name("example.toml")
