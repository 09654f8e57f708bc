"""`spoof pin`: a new PIN for the landlord's page."""

from argparse import Namespace

from spoof_table.settings.folders import data_folder
from spoof_table.web.landlord.pin import Pin


def main(args: Namespace) -> None:
    pin = Pin(data_folder(args.data))
    if not (args.if_none and pin.is_set):
        print(pin.draw())
