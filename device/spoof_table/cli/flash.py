"""`spoof flash`."""

from argparse import Namespace

from spoof_table.drivers.keypads import flashing
from spoof_table.rules.house import MAX_PLAYERS
from spoof_table.text.errors import BadInputError


def main(args: Namespace) -> None:
    if args.seat is not None and not 1 <= args.seat <= MAX_PLAYERS:
        raise BadInputError(f"the seat must be from 1 to {MAX_PLAYERS}")
    image = flashing.read_image(args.hex) if args.hex else flashing.IMAGE.read_bytes()
    flashing.need_avrdude()
    port = args.port or flashing.only_port()
    status = flashing.flash(port, image, args.seat, lambda: print(f"Flashing {port}…"))
    seat = f"is seat {status.seat}" if status.seat else "will be given a seat by the table"
    print(f"Keypad {status.identity:08X} has firmware {status.firmware}, and {seat}.")
