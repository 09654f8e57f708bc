"""Rewrites the table of house rules in rulings.md, from their descriptions in `House`."""

import re
from pathlib import Path

from spoof_table.rules.house import RULES, House

BOOK = Path(__file__).with_name("rulings.md")
HEADING = "| Setting | Values | Usually | Ruling |\n|---|---|---|---|\n"


def table() -> str:
    return HEADING + "".join(
        f"| `{name}` | {rule.listed} | {str(House().value(name)).lower()} "
        f"| {rule.ruling or rule.meaning} |\n"
        for name, rule in RULES.items()
    )


if __name__ == "__main__":
    text = BOOK.read_text(encoding="utf-8")
    rows = re.escape(HEADING) + r"(\|.*\n)*"
    BOOK.write_text(re.sub(rows, lambda _: table(), text), encoding="utf-8")
