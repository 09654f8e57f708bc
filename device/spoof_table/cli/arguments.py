"""What several subcommands take."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from spoof_table.text.spelling import number_between

AS_JSON: dict[str, Any] = {"action": "store_true", "help": "print one JSON object a line"}
DATA: dict[str, Any] = {"type": Path, "metavar": "DIR"}
THE_TABLES_DATA = DATA | {"help": "where the table keeps its journal (see docs/commands.md)"}
SETTINGS: dict[str, Any] = {
    "type": Path,
    "metavar": "FILE",
    "help": "default ./spoof.toml or the installed one; with neither, the hardware is found",
}


def between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        try:
            return number_between(least, most, text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(error) from None

    return number
