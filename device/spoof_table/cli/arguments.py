"""What several subcommands take."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from spoof_table.text.spelling import number_between

AS_JSON: dict[str, Any] = {"action": "store_true", "help": "print one JSON object a line"}
FILE: dict[str, Any] = {"type": Path, "metavar": "FILE"}
FOLDER: dict[str, Any] = {"type": Path, "metavar": "DIR"}
TABLES_DATA = FOLDER | {"help": "where the table keeps its journal (see docs/commands.md)"}
SETTINGS = FILE | {
    "help": "default ./spoof.toml or the installed one; with neither, the hardware is found"
}


def read_by(read: Callable[[str], object]) -> Callable[[str], object]:
    """argparse would put words of its own in place of a `ValueError`'s."""

    def argument(text: str) -> object:
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(error) from None

    return argument


def number(least: int, most: int, metavar: str = "N") -> dict[str, Any]:
    return {"type": read_by(partial(number_between, least, most)), "metavar": metavar}
