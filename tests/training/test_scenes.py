"""A scene's labels must say only what a camera could see."""

import numpy as np
import pytest

from spoof_vision.draw.coins import STERLING, draw_coin
from training.collage.coin_faces import BritishFaces
from training.collage.cutouts import BySource
from training.collage.lay_heaps import HeapLayer
from training.collage.layouts import LaidCoin, Resting
from training.collage.occlusion import LEAST_SHOWING, showing, tell_apart
from training.collage.scene import Example
from training.made import Pad
from training.simulated.shapes import Role, lathed


def told_apart(pile):
    coins, stacks = tell_apart(pile, showing(pile))
    return {*coins}, stacks


def test_what_shows_of_a_coin_is_what_those_above_it_leave():
    assert showing([(50, 50, 20), (100, 50, 20)]) == [1, 1]
    assert showing([(50, 50, 14), (53, 50, 20)]) == [0, 1]
    assert showing([(50, 50, 20), (50, 50, 10)]) == pytest.approx([0.75, 1], abs=0.03)


def test_coins_that_merely_overlap_are_each_a_coin():
    pile = [(50, 50, 20), (75, 50, 20)]
    assert told_apart(pile) == ({*pile}, [])


def test_a_buried_coin_makes_a_stack_of_the_one_on_top():
    under, top, apart = (50, 50, 20), (58, 50, 20), (120, 50, 20)
    assert told_apart([under, apart, top]) == ({apart, top}, [top])


def test_a_coin_can_be_buried_by_two_that_are_neither_on_top_of_it():
    under, left, right = (50, 50, 16), (34, 50, 21), (67, 50, 21)
    assert told_apart([under, left, right]) == ({left, right}, [left])


@pytest.mark.parametrize("seed", range(20))
def test_a_made_stack_never_hides_a_coin_altogether(seed):
    pad = Pad(np.random.default_rng(seed)).money(2, overlap=(0.25, 0.6))
    assert min(showing(pad.circles)) >= LEAST_SHOWING


def test_a_coin_under_a_finger_is_no_stack():
    assert tell_apart([(50, 50, 20), (150, 50, 20)], [0.1, 1]) == ([(150, 50, 20)], [])


def test_a_laid_heap_is_labelled_where_it_is_drawn_and_never_hides_a_coin(monkeypatch):
    def layout(apart_mm):
        under, top = np.array([0, 0, 1]), np.array([apart_mm, 0, 3])
        return Resting([LaidCoin("5p", under, np.eye(3)), LaidCoin("£2", top, np.eye(3))], True)

    monkeypatch.setattr("training.collage.lay_heaps._FACES", 2)
    dice = np.random.default_rng(1)
    faces = BySource([("drawn", draw_coin(dice, STERLING["10p"]))])
    layer = HeapLayer([layout(0), layout(14)], BritishFaces([], faces.pick), faces, dice)
    for _ in range(10):
        scene = Example(np.zeros((256, 256, 3), np.uint8))
        layer.lay(scene, (128, 128), 1.5, in_palm=True)
        rows, columns = scene.picture.any(2).nonzero()
        outside = [np.hypot(columns - x, rows - y) - radius for (x, y, radius), _ in scene.held]
        assert np.min(outside, axis=0).max() < 4
        assert [shown > 0.2 for _, shown in scene.held] == [True, True]


@pytest.mark.parametrize("mirrored", [1, -1])
def test_a_solid_faces_outwards_even_when_mirrored(mirrored):
    angles = np.linspace(0, np.pi, 9)
    ball = lathed(Role.COIN, np.outer(np.sin(angles), np.ones(12)), np.cos(angles), np.zeros(0))
    moved = ball.moved(np.diag([mirrored, 1, 1]), np.zeros(3))
    a, b, c = moved.points[moved.triangles.T]
    assert (np.cross(b - a, c - a) * a).sum(1).min() >= -1e-9
    assert (moved.normals * moved.points).sum(1).min() >= 0
