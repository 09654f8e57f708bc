"""What several subcommands take."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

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
        if not re.fullmatch(r"[0-9]{1,20}", text) or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return number
