"""`spoof pads`."""

from argparse import Namespace
from pathlib import Path

from spoof_vision.pads.printing import pads_pdf
from spoof_vision.reading import SHARED_PAD


def main(args: Namespace) -> None:
    pads = [SHARED_PAD] if args.shared else range(1, args.seats + 1)
    file = args.pdf or Path("shared-pad.pdf" if args.shared else "pads.pdf")
    file.write_bytes(pads_pdf(pads, args.paper))
    wrote = "the shared pad" if args.shared else f"{args.seats} pads"
    print(f"Wrote {wrote} to {file}. Print at 100%, on matt paper.")
