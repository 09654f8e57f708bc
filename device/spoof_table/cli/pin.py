"""`spoof pin`: a new PIN for the landlord's page."""

from argparse import Namespace

from spoof_table.settings.folders import data_folder
from spoof_table.web.landlord.pin import Pin, random_pin


def main(args: Namespace) -> None:
    folder = data_folder(args.data)
    if args.if_none and Pin(folder).is_set:
        return
    folder.mkdir(parents=True, exist_ok=True)
    Pin(folder).set(pin := random_pin())
    print(f"The landlord's PIN is {pin}. Write it down: it is not shown again.")
