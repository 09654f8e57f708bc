"""`spoof example`."""

from argparse import Namespace

from spoof_table.settings.example import example_text


def main(_: Namespace) -> None:
    print(example_text(), end="")
