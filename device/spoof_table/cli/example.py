"""`spoof example`: the settings file that ships, with a commented-out line for each house rule."""

import json
from argparse import Namespace

from spoof_table.rules.house import RULES, House
from spoof_table.settings.settings import EXAMPLE

_RULES_GO_BEFORE = "# dares ="
_COMMENT_COLUMN = 30


def main(_: Namespace) -> None:
    print(example_text(), end="")


def example_text() -> str:
    text = EXAMPLE.read_text(encoding="utf-8")
    return text.replace(_RULES_GO_BEFORE, "".join(map(_line, RULES)) + _RULES_GO_BEFORE)


def _line(name: str) -> str:
    setting, rule = f"# {name} = {json.dumps(House().value(name))}", RULES[name]
    return f"{setting}\n" if rule.is_on_or_off else f"{setting:{_COMMENT_COLUMN}} # {rule.listed}\n"
