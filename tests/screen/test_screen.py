from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
import pygame
import pytest
from pygame import Rect, Surface

from spoof_table.screen import screen
from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.layout import Layout
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.play.hands import draw_still
from spoof_vision.pads import design
from spoof_vision.reading import Coin, Reading, Sighting, State
from spoof_vision.set_up.view import PadCheck, SetUp
from tests.support import gallery
from tests.support.pub import seat

SIZES = [(800, 480), (1024, 768), (1280, 720), (480, 800), (1080, 1920), (1920, 1080)]


def pixels(view, size=(800, 480), set_up=None):
    surface = Surface(size)
    screen.draw(surface, view, set_up)
    return pygame.surfarray.array3d(surface)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seats", range(2, 13))
def test_nothing_overlaps_or_leaves_the_screen(size, seats):
    layout = Layout.of(size, seats)
    boxes = [layout.banner, layout.middle, *layout.seats.values(), *layout.tiles(3 * seats + 1)]
    assert all(Rect((0, 0), size).contains(box) for box in boxes)
    assert not any(a.colliderect(b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("size", [(1280, 720), (720, 1280)])
@pytest.mark.parametrize("seats", range(3, 13))
def test_the_seats_run_clockwise(seats, size):
    layout = Layout.of(size, seats)
    offsets = np.subtract([card.center for card in layout.seats.values()], layout.table.center)
    assert (np.diff(np.unwrap(np.arctan2(offsets[:, 1], offsets[:, 0]))) > 0).all()


def test_seats_differ_in_shape_as_well_as_colour():
    assert len({theme.seat_shape(n) for n in range(1, 13)}) == 12
    assert len({theme.seat_colour(n) for n in range(1, 13)}) == 12


@pytest.mark.parametrize(
    "text", ["Ann", "W" * 40, "Фёдор Михайлович Достоевский", "李小龍", "🍺" * 9, "\u0301"]
)
@pytest.mark.parametrize("face", Face)
def test_any_words_stay_inside_their_box(text, face):
    surface, box = Surface((300, 100)), Rect(100, 30, 100, 40)
    shapes.write(surface, box, text, theme.CREAM, face)
    surface.fill((0, 0, 0), box)
    assert not pygame.surfarray.array3d(surface).any()


@pytest.mark.parametrize(("size", "players"), [(SIZES[0], 12), (SIZES[0], 2), (SIZES[-1], 6)])
def test_every_step_of_a_game_looks_different_from_the_last(size, players):
    names = [f"Player{n}" for n in range(players)]
    pub = seat(*names, start=False, gentlemans_exit=True)
    lines = [
        *("press Player0 menu", "press Player0 7 ok", "press Player0 back", "start Player0"),
        "press Player0 up",
        *(f"call {name} {call}" for call, name in enumerate(names)),
        "call Player0 99",
        "open Player0=? " + " ".join(f"{name}=0" for name in names[1:]),
        *("hand Player0 1", "press Player1 ok", "press Player0 back", "press Player0 2 3 ok"),
    ]
    before = pixels(pub.view, size)
    for line in lines:
        after = pixels(pub.play(line).view, size)
        assert (after != before).any(), line
        before = after


def test_the_seat_whose_call_it_is_is_the_bright_one():
    picture = pixels(seat("Ann", "Bob", "Cat").calls(Ann=4).view)
    cards = Layout.of((800, 480), 3).seats
    light = {n: picture[c.left : c.right, c.top : c.bottom].mean() for n, c in cards.items()}
    assert light[2] > 2 * max(light[1], light[3])


def test_the_counted_still_is_shown_with_its_coins_ringed():
    pub = seat("Ann", "Bob").calls(Ann=3, Bob=2)
    blue = np.full((256, 256, 3), (255, 0, 0), np.uint8)
    pub.hear(
        Sighting(1, Reading(State.COINS, 1, rings=(Coin(128, 128, 40),), squared=True), still=blue)
    )
    picture = pixels(pub.view, (1920, 1080))
    for colour in ((0, 0, 255), theme.MINT):
        assert (np.abs(picture.astype(int) - colour).max(2) < 25).sum() > 50


def test_the_set_up_view_shows_the_picture_and_the_advice():
    view = seat("Ann", "Bob", start=False).play("press Ann menu").choose("Ann", "Camera").view
    frame, square = np.full((54, 96, 3), 200, np.uint8), ((5, 5), (30, 5), (30, 30), (5, 30))
    set_ups = [
        None,
        *(SetUp(frame, (pad,)) for pad in (PadCheck(1), PadCheck(1, square, 1.5, light=200))),
    ]
    assert len({pixels(view, set_up=set_up).tobytes() for set_up in set_ups}) == 3


@pytest.mark.parametrize("size", [(800, 480), (720, 1280)])
def test_the_first_reveal_shows_the_showing_until_there_is_a_total_or_a_heap_to_ask_about(size):
    views = dict(gallery.states(gallery.PLAIN[:6]))

    def teaches(state):
        taught, plain = (pixels(replace(views[state], teaching=it), size) for it in (True, False))
        return ((taught == theme.PAD).all(2).sum() - (plain == theme.PAD).all(2).sum()) > 5000

    assert teaches("open_hands")
    assert not teaches("spread")
    assert not teaches("climbing")


def test_a_player_who_is_asked_about_a_heap_is_shown_the_squares_on_any_night():
    view = replace(dict(gallery.states(gallery.PLAIN[:2]))["spread"], teaching=False)
    assert (pixels(view) == theme.PAD).all(2).sum() > 5000


def test_the_picture_of_a_hand_shows_the_camera_no_markers():
    def markers_in(picture):
        padded = cv2.copyMakeBorder(picture, *[20] * 4, cv2.BORDER_CONSTANT, value=(255,) * 3)
        return len(cv2.aruco.ArucoDetector(design.MARKERS).detectMarkers(padded)[0])

    still, surface = design.artwork(1, 2), pygame.Surface((400, 400))
    draw_still(surface, surface.get_rect(), Sighting(1, Reading(State.BARE), still=still))
    shown = pygame.surfarray.array3d(surface).swapaxes(0, 1).copy()
    assert (markers_in(still), markers_in(shown)) == (4, 0)
