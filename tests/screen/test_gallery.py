"""Every state of the screen, checked for overlap and clipping, and against reference pictures.

After a change that is meant, look at the pictures that `SPOOF_REDRAW=1 make test` writes.
"""

import os
import subprocess
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image
from pygame import Rect, Surface

from spoof_table.screen import screen
from spoof_table.screen.drawing import lettering, shapes, theme
from spoof_table.screen.drawing.layout import Layout
from tests.support import gallery
from tests.support.programs import need

REFERENCES = Path(__file__).with_name("references")
SMALL, LARGE, PORTRAIT = (800, 480), (1920, 1080), (720, 1280)
MM_A_PIXEL = 531 / 1920  # on a 24-inch screen


@cache
def states(names, players):
    return dict(gallery.states(getattr(gallery, names)[:players]))


def need_noto():
    need("fc-list")
    families = subprocess.check_output(["fc-list", ":", "family"], text=True)
    if not all(f"Noto {kind}" in families for kind in ("Sans CJK", "Sans Thai", "Color Emoji")):
        need("the Noto fonts")


def pixels(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


def drawn(view, size, flat=False):
    screen.draw(surface := Surface(size), view, flat=flat)
    return surface


@pytest.fixture
def written(monkeypatch):
    """Each line that is written: its surface, words as asked and as set, ink and room."""
    lines, write = [], shapes.write

    def spy(on, box, text, colour, face=lettering.Face.PLAIN, align="center", **look):
        if text:
            line = shapes._line(text, colour, face, box.size)
            ink = line.get_bounding_rect(128).move(
                line.get_rect(**{align: getattr(box, align)}).topleft
            )
            lines.append(
                (on, text, shapes.fit(text, face, box.size)[0], ink, box.clip(on.get_clip()))
            )
        write(on, box, text, colour, face, align, **look)

    monkeypatch.setattr(shapes, "write", spy)
    return lines


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("size", [SMALL, LARGE, PORTRAIT])
@pytest.mark.parametrize("players", [2, 6, 8, 12])
@pytest.mark.parametrize("names", ["PLAIN", "AWKWARD"])
def test_no_words_overlap_or_are_clipped_and_only_long_names_are_cut(
    written, names, players, size, flat
):
    if names == "AWKWARD":
        need_noto()
    for state, view in states(names, players).items():
        written.clear()
        drawn(view, size, flat)
        for _, text, shown, ink, room in written:
            too_long = any(part in text for part in ("Barth", "Feather", "WWW"))
            assert shown == text or too_long, state
            assert room.inflate(4, 4 + room.h // 5).contains(ink) or not ink.w, (state, text)
        for (on, text, _, ink, _), (other_on, other, _, other_ink, _) in combinations(written, 2):
            assert on is not other_on or not ink.inflate(-2, -2).colliderect(other_ink), (
                state,
                text,
                other,
            )


@pytest.mark.skipif(not hasattr(pygame, "IS_CE"), reason="pygame sets type a little differently")
@pytest.mark.parametrize(("players", "flat"), [(6, False), (12, False), (8, True)])
def test_each_state_looks_like_its_reference(players, flat):
    views = states("PLAIN", players)
    tiles = [Image.fromarray(pixels(drawn(view, SMALL, flat))).reduce(2) for view in views.values()]
    file = REFERENCES / f"{players}-{'flat' if flat else 'upright'}.png"
    if os.environ.get("SPOOF_REDRAW"):
        Image.fromarray(np.vstack(tiles)).quantize(
            96, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE
        ).save(file, optimize=True)
    references = np.split(np.asarray(Image.open(file).convert("RGB"), int), len(tiles))
    for state, tile, reference in zip(views, tiles, references, strict=True):
        assert (np.abs(reference - np.asarray(tile)).max(2) > 90).sum() < 30, state


@pytest.mark.parametrize("flat", [False, True])
def test_repainting_what_has_changed_gives_the_same_picture_as_starting_afresh(flat):
    shown, surface, now = screen.Screen(flat=flat), Surface(SMALL), 0
    for state, view in states("PLAIN", 8).items():
        for step_s in (0.1, 0.1, 0.7, 3):
            shown.show(surface, view, now=(now := now + step_s))
        assert (pixels(surface) == pixels(drawn(view, SMALL, flat))).all(), state
        assert shown.show(surface, view, now=now + 1) == []


def test_a_key_repaints_little():
    shown, surface, views = screen.Screen(), Surface(LARGE), states("PLAIN", 6)
    calling = views["calling"]
    shown.show(
        surface, replace(calling, seats=tuple(replace(s, entry=None) for s in calling.seats))
    )
    assert 0 < sum(patch.w * patch.h for patch in shown.show(surface, calling)) < 1920 * 1080 / 15


def test_the_next_call_cuts_the_drama_short():
    shown, surface, views = screen.Screen(), Surface(SMALL), states("PLAIN", 6)
    for now in (0, 1):
        shown.show(surface, views["loser"], now=now)
    assert shown.moving
    assert (pixels(surface) != pixels(drawn(views["loser"], SMALL))).any()
    shown.show(surface, views["calling"], now=1.01)
    assert (pixels(surface) == pixels(drawn(views["calling"], SMALL))).all()


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("players", [2, 6, 8, 12])
def test_whose_call_and_the_free_numbers_read_from_two_metres(written, players, flat):
    """At 16 minutes of arc, the least that ISO 9241-303 allows for a letter."""
    view = states("PLAIN", players)["fists_out"]
    drawn(view, LARGE, flat)
    tallest = {}
    for _, text, _, ink, _ in written:
        tallest[text] = max(ink.h, tallest.get(text, 0))
    for text in (view.headline, *(str(number.value) for number in view.numbers)):
        assert tallest[text] * MM_A_PIXEL >= 2000 * np.radians(16 / 60), text


def test_on_a_flat_screen_each_seats_words_face_the_edge_that_it_sits_at():
    layout = Layout.of(LARGE, 8, flat=True)
    for seat, card in layout.seats.items():
        down = pygame.Vector2(0, 1).rotate(-layout.turns[seat])
        assert not Rect((0, 0), LARGE).collidepoint(card.center + down * 120)


def test_no_part_of_an_idle_screen_stays_bright():
    view = states("PLAIN", 6)["league"]
    beats = (replace(view, idle=replace(view.idle, beat=beat)) for beat in range(16))
    assert np.min([pixels(drawn(each, SMALL)).max(2) for each in beats], axis=0).max() < 128


@pytest.mark.parametrize(
    ("ink", "ground"),
    [
        (theme.CREAM, theme.BAIZE),
        (theme.BRASS, theme.BAIZE),
        (theme.CREAM, theme.CLARET),
        (theme.MIST, theme.SLATE),
    ]
    + [(theme.seat_colour(seat), theme.SLATE) for seat in range(1, 13)],
)
def test_words_have_the_contrast_that_wcag_asks(ink, ground):
    def luminance(colour):
        return ((np.array(colour) / 255 + 0.055) / 1.055) ** 2.4 @ (0.2126, 0.7152, 0.0722) + 0.05

    assert luminance(ink) / luminance(ground) >= 4.5


@pytest.mark.parametrize("pair", ["李龍", "김준", "مع", "שר", "पय", "สม"])
def test_other_scripts_are_letters_and_not_boxes(pair):
    need_noto()
    one, other = (
        lettering.set_line(letter, theme.CREAM, lettering.Face.SIGN, 40) for letter in pair
    )
    assert pygame.image.tobytes(one, "RGBA") != pygame.image.tobytes(other, "RGBA")


def brightness(surface):
    """Of each ninth of the screen's width and height, which is about what the eye takes in."""
    return (pixels(pygame.transform.smoothscale(surface, (9, 9))) / 255) ** 2.2 @ (0.21, 0.72, 0.07)


def test_nothing_flashes_more_than_three_times_a_second():
    """A flash is a rise and a fall of a tenth of full brightness, as WCAG has it."""
    views, surface = states("PLAIN", 6), Surface(SMALL)
    for state in ("climbing", "near_miss", "out", "two_left", "loser"):
        shown, frames = screen.Screen(), []
        for frame in range(90):
            shown.show(surface, views[state], now=frame / 30)
            frames.append(brightness(surface))
        for part in np.reshape(frames, (90, -1)).T:
            turns, extreme, rising = [], part[0], None
            for frame, light in enumerate(part):
                if abs(light - extreme) >= 0.1 and rising != (light > extreme):
                    rising, extreme = light > extreme, light
                    turns.append(frame)
                elif rising is not None:
                    extreme = max(extreme, light) if rising else min(extreme, light)
            assert all(b - a >= 30 for a, b in zip(turns, turns[6:], strict=False)), state


def test_a_calm_screen_never_moves():
    shown, surface = screen.Screen(calm=True), Surface(SMALL)
    for now, (state, view) in enumerate(states("PLAIN", 6).items()):
        shown.show(surface, view, now=now)
        assert not shown.moving, state
        assert shown.show(surface, view, now=now + 0.1) == []
