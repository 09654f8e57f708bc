"""Simulates and path-traces scenes into a work folder. Run it again to carry on."""

import time
from collections.abc import Callable, Iterator
from itertools import islice, repeat, starmap

import cv2
import numpy as np
from numpy.random import Generator

from training.arguments import parser_for
from training.collage.cutouts import british_faces
from training.collage.stills import save_shard
from training.collage.textures import textures
from training.photos import labelled
from training.simulated import laying, scenes
from training.simulated.makehuman import MakeHuman
from training.simulated.setting import Supplies

Source = Callable[[Generator, Supplies], Iterator[object]]


def _endless(make: Callable[[Generator, Supplies], object]) -> Source:
    return lambda *arguments: starmap(make, repeat(arguments))


# What makes each folder, how many go in a shard, and how many shards there are.
# The held-out ones, whose coins come from held-out photographs, and the films are never learned.
SETS: dict[str, tuple[Source, int, int]] = {
    "layouts": (scenes.layouts, 500, 12),
    "hands": (_endless(scenes.hand_still), 50, 30),
    "trays": (_endless(scenes.tray), 25, 24),
    "held-out-hands": (_endless(scenes.hand_still), 50, 6),
    "held-out-opened": (_endless(scenes.opened), 25, 4),
    "squares": (_endless(laying.pad_still), 50, 24),
    "discs": (_endless(laying.discs), 50, 36),
    "arms": (_endless(laying.arm), 50, 5),
    "held-out-squares": (_endless(laying.pad_still), 50, 14),
    "laid": (_endless(laying.film), 25, 6),
}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--only", choices=SETS, nargs="+", default=[*SETS])
    parser.add_argument("--shards", type=int, help="how many of each, in place of the usual")
    args = parser.parse_args()
    wheel = next(args.work.glob("anny-*.whl"), None)
    if not wheel:
        parser.error(f"{args.work} has no anny wheel: pip download --no-deps anny==0.6.2")
    cv2.setNumThreads(0)
    photos, mesh, tops = labelled(args.photos), MakeHuman(wheel), textures(args.textures)
    for name in args.only:
        faces = british_faces([p for p in photos if p.held_out == name.startswith("held-out")])
        supplies = Supplies(mesh, faces, tops)
        source, size, shards = SETS[name]
        (args.work / name).mkdir(exist_ok=True)
        for number in range(args.shards or shards):
            shard, started = args.work / name / f"{number:03}.pickle", time.process_time()
            if not shard.exists():
                dice = np.random.default_rng([args.seed, [*SETS].index(name), number])
                save_shard(list(islice(source(dice, supplies), size)), shard)
                print(f"{name} {number + 1}: {time.process_time() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
