"""The commented settings file that ships with the table."""

import json
from pathlib import Path

from spoof_table.rules.house import RULES, House

EXAMPLE = Path(__file__).with_name("example.toml")
_RULES_GO_BEFORE = "# dares ="
_COMMENT_COLUMN = 30


def example_text() -> str:
    """The file, with a commented-out line for each house rule."""
    text = EXAMPLE.read_text(encoding="utf-8")
    return text.replace(_RULES_GO_BEFORE, "".join(map(_line, RULES)) + _RULES_GO_BEFORE)


def _line(name: str) -> str:
    setting, rule = f"# {name} = {json.dumps(House().value(name))}", RULES[name]
    return f"{setting}\n" if rule.is_on_or_off else f"{setting:{_COMMENT_COLUMN}} # {rule.listed}\n"
