"""Draws the manual's pictures of the screen, from a game that the house plays in the demo."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from spoof_table.demo.drawn_camera import DrawnCamera
from spoof_table.demo.drawn_table import DemoTable
from spoof_table.drivers.camera.sources import FRAMES_A_SECOND
from spoof_table.screen.screen import Screen
from spoof_table.settings.settings import EXAMPLE, read_settings
from spoof_table.values.moments import Duel, Loser, RevealMoment
from spoof_table.values.view import View

DOCS = Path(__file__).parent
SEED, SEATS, SIZE = 5, 3, (800, 450)
LONGEST_STILL_MS, LAST_MS = 700, 3000


def game() -> Iterator[tuple[View, Image.Image | None]]:
    """The view at each of the camera's frames, with its picture if that has changed."""
    surface, screen, now = pygame.Surface(SIZE), Screen(), 0.0
    settings, camera = replace(read_settings(EXAMPLE), seats=SEATS), DrawnCamera(SEATS, SEED, int)
    with (
        TemporaryDirectory() as folder,
        closing(DemoTable(camera, settings, Path(folder), Random(SEED), id, lambda: now)) as demo,
    ):
        demo.loop.waits_for_the_disk = True
        for seat in range(1, SEATS + 1):
            demo.referee.seat_house_player(seat)
        demo.referee.start_game(1)
        while not isinstance(demo.session.public_view.moment, Loser) or screen.moving:
            now += 1 / FRAMES_A_SECOND
            demo.camera_worker.look()
            changed = screen.show(surface, view := demo.turn(), now=now)
            pixels = pygame.image.tobytes(surface, "RGB")
            yield view, Image.frombytes("RGB", SIZE, pixels) if changed else None


def sheet(pictures: Sequence[Image.Image]) -> Image.Image:
    """Two to a row."""
    width, height = SIZE
    whole = Image.new("RGB", (2 * width, height * len(pictures) // 2))
    for place, picture in enumerate(pictures):
        whole.paste(picture, (place % 2 * width, place // 2 * height))
    return whole


def main() -> None:
    frames: list[Image.Image] = []
    durations: list[float] = []
    moments: dict[str, Image.Image] = {}
    for view, picture in game():
        if picture:
            frames.append(picture)
            durations.append(0)
        durations[-1] = min(durations[-1] + 1000 / FRAMES_A_SECOND, LONGEST_STILL_MS)
        match view.moment:
            case None if not moments.keys() - {"calling"}:
                moments["calling"] = frames[-1]
            case RevealMoment(settled=True) if "duel" not in moments:
                moments["reveal"] = frames[-1]
            case Duel() | Loser():
                moments[type(view.moment).__name__.lower()] = frames[-1]
    (stills := sheet([*moments.values()])).quantize(255).save(DOCS / "moments.png", optimize=True)
    palette = stills.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    timing = [*durations[:-1], LAST_MS]
    first.save(DOCS / "round.gif", save_all=True, append_images=rest, duration=timing, loop=0)


if __name__ == "__main__":
    main()
