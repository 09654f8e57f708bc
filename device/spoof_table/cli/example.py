"""`spoof example`."""

from argparse import Namespace

from spoof_table.settings.example import EXAMPLE


def main(_: Namespace) -> None:
    print(EXAMPLE.read_text(encoding="utf-8"), end="")
