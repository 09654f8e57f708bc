"""`spoof count`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import cv2

from spoof_table.drivers.camera.weights import load_network
from spoof_table.text.errors import BAD_INPUT, complain
from spoof_table.words import pads as pad_words
from spoof_vision.counting.network import Network
from spoof_vision.photo import ENOUGH_TO_COUNT_PX, PhotoError, read_photo
from spoof_vision.reading import SHARED_PAD, Reading, State
from spoof_vision.survey import Survey, ringed, survey

_LARGE_PX = 1000
_SAID = {State.PALM: "an empty palm", State.FIST: "a fist", State.BARE: "nothing"}


def main(args: Namespace) -> int:
    network, status = load_network(args.weights), 0
    taken = {Path(image).resolve() for image in args.images}
    if args.draw:
        args.draw.mkdir(parents=True, exist_ok=True)
    for image in args.images:
        try:
            large = _count(network, image, args, taken)
        except PhotoError as error:
            complain(error)
            status = BAD_INPUT
            continue
        if large:  # a network holds on to all the memory that its largest picture took
            network = load_network(args.weights)
    return status


def _count(network: Network, image: str, args: Namespace, taken: set[Path]) -> bool:
    """Prints what one picture shows, and says whether it was a large one."""
    picture = read_photo(Path(image), ENOUGH_TO_COUNT_PX)
    seen = survey(network, picture)
    for seat, reading in seen.readings.items():
        print((_in_json if args.json else _in_words)(image, seat, reading), flush=True)
    for remark in _remarks(seen):
        complain(f"{image}: {remark}")
    if args.draw:
        copy = _free_name(args.draw, Path(image).stem, taken)
        copy.write_bytes(cv2.imencode(".png", ringed(picture, seen.readings))[1].tobytes())
    return bool(max(picture.shape) > _LARGE_PX)


def _remarks(seen: Survey) -> Iterator[str]:
    if seen.mirrored:
        yield pad_words.MIRRORED
    yield from pad_words.flaws(
        {seat: r.flaw for seat, r in seen.readings.items() if seat and r.flaw}
    )
    if seen.unread_pad:
        yield pad_words.UNREAD_PAD


def _in_json(image: str, seat: int | None, reading: Reading) -> str:
    fields = {"state": reading.state, "coins": reading.coins, "sure": reading.sure}
    fields["complete"] = reading.complete()
    flaw = {"flaw": reading.flaw} if reading.flaw else {}
    return json.dumps({"file": image} | ({"seat": seat} if seat else {}) | fields | flaw)


def _in_words(image: str, seat: int | None, reading: Reading) -> str:
    seen = _SAID.get(reading.state, f"{reading.coins} coin{'s' * (reading.coins != 1)}")
    pad = ", shared pad" if seat == SHARED_PAD else f", seat {seat}" if seat else ""
    return f"{image}{pad}: {seen}{'' if reading.sure else ' (not sure)'}"


def _free_name(folder: Path, stem: str, taken: set[Path]) -> Path:
    """A copy never overwrites an original, or the copy of another picture of the same name."""
    names = (folder / (f"{stem}-{n}.png" if n > 1 else f"{stem}.png") for n in count(1))
    free = next(name for name in names if name.resolve() not in taken)
    taken.add(free.resolve())
    return free
