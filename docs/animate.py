"""Makes round.gif: the house plays a round of the demo, under the real counter."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from spoof_table.demo.drawn_camera import DrawnCamera
from spoof_table.demo.table import DemoTable
from spoof_table.drivers.camera.sources import FRAMES_A_SECOND
from spoof_table.screen.screen import Screen
from spoof_table.settings.example import EXAMPLE
from spoof_table.settings.settings import read_settings

SEED, SEATS, SIZE = 2, 4, (960, 540)
LONGEST_STILL_MS, LAST_MS = 900, 3000


def main() -> None:
    surface, screen, now = pygame.Surface(SIZE), Screen(), 0.0
    frames: list[Image.Image] = []
    durations: list[float] = []
    settings = replace(read_settings(EXAMPLE), seats=SEATS)
    camera = DrawnCamera(SEATS, SEED, lambda: None)
    with (
        TemporaryDirectory() as folder,
        closing(DemoTable(camera, settings, Path(folder), Random(SEED), id, lambda: now)) as demo,
    ):
        demo.loop.waits_for_the_disk = True
        for seat in range(1, SEATS + 1):
            demo.referee.seat_house_player(seat)
        demo.referee.start_game(1)
        while not demo.referee.evening.game.verdicts or screen.moving:
            now += 1 / FRAMES_A_SECOND
            demo.camera_worker.look()
            if screen.show(surface, demo.turn(), now=now):
                frames.append(Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB")))
                durations.append(0)
            durations[-1] = min(durations[-1] + 1000 / FRAMES_A_SECOND, LONGEST_STILL_MS)
    both = Image.new("RGB", (SIZE[0], 2 * SIZE[1]))
    both.paste(frames[2])
    both.paste(frames[-1], (0, SIZE[1]))
    palette = both.quantize(255)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    file = Path(__file__).with_name("round.gif")
    first.save(file, save_all=True, append_images=rest, duration=[*durations[:-1], LAST_MS], loop=0)


if __name__ == "__main__":
    main()
