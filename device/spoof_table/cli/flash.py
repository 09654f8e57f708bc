"""`spoof flash`."""

from argparse import Namespace

from spoof_table.drivers.keypads import flashing


def main(args: Namespace) -> None:
    image = flashing.read_image(args.hex) if args.hex else flashing.IMAGE.read_bytes()
    flashing.need_avrdude()
    port = args.port or flashing.only_port()
    status = flashing.flash(port, image, args.seat, lambda: print(f"Flashing {port}…"))
    seat = f"is seat {status.seat}" if status.seat else "will be given a seat by the table"
    print(f"Keypad {status.identity:08X} has firmware {status.firmware}, and {seat}.")
