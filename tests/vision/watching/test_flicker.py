"""Films of a drawn table under flickering lamps, judged against the same table in steady light."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from spoof_vision.counting.motion import CHANGED, SMALL_PX, change, thumbnail
from spoof_vision.draw.coins import COIN_PX, STERLING, draw_coin
from spoof_vision.draw.overhead import Overhead, Thing
from spoof_vision.draw.punter import Punter
from spoof_vision.pads.finder import PadFinder
from spoof_vision.watching.flicker import Flicker
from tests.support.flickering import lit

SETTLED = 10  # frames
KINDS = {  # depth, rows from band to band, bands passing in a frame, and whether they are square
    "faint": (0.12, 40, 0.3, False),
    "thin": (0.3, 14, 0.37, False),
    "deep": (0.58, 60, 0.3, False),
    "standing": (0.5, 50, 0, False),
    "creeping": (0.5, 50, 0.01, False),
    "square": (0.5, 70, 0.2, True),
    "square and slow": (0.5, 200, 0.05, True),
    "wide": (0.5, 300, 1 / 3, False),
    "whole frame": (0.5, 1e9, 0.37, False),
}


def view(table, things=()):
    return np.ascontiguousarray(table.frame(things)[660:1260, 640:1680])


@pytest.fixture(scope="module")
def table():
    return Overhead(np.random.default_rng(1), 4)


@pytest.fixture(scope="module")
def bare(table):
    return view(table)


@pytest.fixture(scope="module")
def place(bare):
    finder = PadFinder()
    finder.search(bare)
    return finder.places[3]


@pytest.fixture(scope="module")
def reaching(table):
    """An arm comes and goes at seat 4."""
    dice = np.random.default_rng(2)
    punter = Punter(dice, 4, 0)
    showing = punter.showing(dice, 2)
    return [view(table, punter.things(showing, far, far)) for far in (0, 0.5, 0.8, 1, 0.7, 0.4)]


def steadied(film, *kind):
    flicker = Flicker()
    return flicker, [flicker.steadied(lit(frame, n, *kind)) for n, frame in enumerate(film)]


def changes(film, place):
    thumbs = [thumbnail(place.crop(frame, side=SMALL_PX)) for frame in film]
    return list(map(change, thumbs, thumbs[1:]))


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_still_pad_is_still_and_a_laid_coin_is_not(kind, table, reaching, place):
    coin = draw_coin(np.random.default_rng(3), STERLING["5p"])
    laid = view(table, [Thing(coin, 3, (0, -30), STERLING["5p"].across_mm / COIN_PX)])
    flicker, film = steadied([*reaching * 3, laid], *kind)
    *still, coin_comes = changes(film[SETTLED:], place)
    assert max(still) < CHANGED < coin_comes
    assert flicker.depth == pytest.approx(kind[0], abs=0.1)
    assert not flicker.too_deep


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_the_bands_are_gone_and_not_merely_held_still(kind, bare):
    _, film = steadied([bare] * 24, *kind)
    rows = film[-1].mean(axis=(1, 2)) / bare.mean(axis=(1, 2))
    assert np.abs(rows - 1).mean() < 0.05


@pytest.mark.parametrize(
    "kind", [(0.9, 60, 0.3), (1, 60, 0, True), (0.95, 400, 0.3), (0.95, 1e9, 0.5)]
)
def test_bands_that_hold_too_little_light_are_too_deep_until_the_lamp_is_changed(kind, bare):
    flicker, _ = steadied([bare] * 16, *kind)
    assert flicker.too_deep
    film = [lit(bare, n) for n in range(24)]
    assert [flicker.steadied(frame) is frame for frame in film][-1]
    assert (flicker.depth, flicker.too_deep) == (0, False)


def test_nothing_that_happens_in_steady_light_is_taken_for_flicker(bare, reaching):
    knocked = Overhead(np.random.default_rng(1), 4)
    knocked.lens = replace(knocked.lens, tilt=(0.09, 0, 0.03))
    one_lamp_off = (bare * np.linspace(0.4, 1, len(bare))[:, None, None]).astype(np.uint8)
    scenes = (bare // 30, bare, one_lamp_off, bare, view(knocked), bare * 0, bare, bare[:300, :500])
    flicker = Flicker()
    for n, frame in enumerate([*reaching * 2, *(scene for scene in scenes for _ in range(5))]):
        assert flicker.steadied(noisy := lit(frame, n)) is noisy, n
        assert (flicker.depth, flicker.too_deep) == (0, False)


@pytest.mark.parametrize("apart", [16, 45, 110])
def test_a_striped_cloth_is_not_flicker(bare, apart):
    finder = PadFinder()
    finder.search(bare)
    pads = np.zeros(bare.shape, np.uint8)
    cv2.fillPoly(pads, [pad.outline.astype(np.int32) for pad in finder.all_places], (1, 1, 1))
    frame = np.where(pads, bare, lit(bare, 0, 0.5, apart, 0, True))
    assert Flicker().steadied(frame) is frame


@pytest.mark.parametrize("kind", ["deep", "wide", "whole frame"])
def test_lights_that_go_out_are_not_made_up_for_and_the_pad_is_still_after(kind, bare, place):
    flicker, film = steadied([bare] * 12 + [bare // 40] * 6 + [bare] * 14, *KINDS[kind])
    assert max(frame.mean() for frame in film[12:18]) < bare.mean() / 8
    assert max(changes(film[-8:], place)) < CHANGED
    assert not flicker.too_deep


@pytest.mark.parametrize("kind", ["deep", "wide"])
def test_it_recovers_from_a_knock_and_a_change_of_size(kind, bare, place):
    before = [bare[::2, ::2]] * 3 + [np.roll(bare, (37, 60), (0, 1))] * 8
    _, film = steadied(before + [bare] * 8, *KINDS[kind])
    assert max(changes(film[-6:], place)) < CHANGED


@pytest.mark.parametrize("shape", [(1, 1), (2, 640), (16, 16), (31, 7)])
def test_a_tiny_frame_passes_through(shape):
    frame, flicker = np.full((*shape, 3), 90, np.uint8), Flicker()
    assert all(flicker.steadied(frame) is frame for _ in range(3))
