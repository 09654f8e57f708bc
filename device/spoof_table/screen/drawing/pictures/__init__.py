"""The drawings that are kept as files."""

from functools import cache
from pathlib import Path

import pygame


@cache
def drawing(name: str) -> pygame.Surface:
    return pygame.image.load(Path(__file__).with_name(f"{name}.svg"))
