"""Pictures of a hand: the still that the camera counted, its coins, or a fist."""

import pygame
from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.theme import Colour
from spoof_table.screen.moments.showers import draw_coin
from spoof_vision.reading import Sighting

_MARKER_SHARE = 0.17  # of a pad's side
_COIN_PLACES = {1: ((0, 0),), 2: ((-1, 0), (1, 0)), 3: ((-1, 0.87), (1, 0.87), (0, -0.87))}


def draw_still(on: Surface, box: Rect, sighting: Sighting) -> None:
    """With each coin ringed."""
    assert sighting.still is not None
    height, width = sighting.still.shape[:2]
    pixels = sighting.still[..., ::-1].tobytes()
    picture, scale = pygame.image.frombuffer(pixels, (width, height), "RGB"), box.w / width
    picture = pygame.transform.smoothscale(picture, box.size)
    _blur_the_markers(picture)
    for coin in sighting.reading.rings:
        ring = shapes.square((coin.x * scale, coin.y * scale), 2 * (coin.radius + 6) * scale)
        shapes.ring(picture, ring, theme.MINT, max(2, 4 * scale))
    on.blit(picture, box)


def _blur_the_markers(picture: Surface) -> None:
    """The camera would take a screen that lies in the table for a second pad."""
    whole = picture.get_rect()
    for corner in ("topleft", "topright", "bottomleft", "bottomright"):
        patch = Rect(0, 0, whole.w * _MARKER_SHARE, whole.h * _MARKER_SHARE)
        setattr(patch, corner, getattr(whole, corner))
        picture.fill(pygame.transform.average_color(picture, patch), patch)


def draw_coins(on: Surface, box: Rect, coins: int) -> None:
    for x, y in _COIN_PLACES.get(coins, ()):
        centre = box.centerx + x * 0.22 * box.w, box.centery + y * 0.22 * box.w
        draw_coin(on, shapes.square(centre, box.w * 0.4))


def draw_fist(on: Surface, box: Rect, colour: Colour) -> None:
    line = max(1, box.w / 22)
    knuckles, wrist = shapes.rows(box, 62, 38)
    shapes.plate(
        on, wrist.inflate(-box.w * 0.14, box.h * 0.3).move(0, -box.h * 0.15), colour, box.w / 4
    )
    for finger in shapes.columns(knuckles, 1, 1, 1, 1):
        shapes.plate(on, finger.inflate(line, 0), colour, finger.w / 2, theme.SLATE, line)
    thumb = Rect(box.x - line, box.y + box.h * 0.44, box.w * 0.66, box.h * 0.3)
    shapes.plate(on, thumb, colour, thumb.h / 2, theme.SLATE, line)
