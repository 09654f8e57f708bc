"""Weights that were tuned with an earlier release also say whether a disc is a cap."""

import shutil

import cv2
import numpy as np
import pytest

from spoof_table.drivers.camera.weights import load_network
from spoof_vision.counting.counter import read_crop
from spoof_vision.counting.heap import HEAP_WEIGHTS, Contents, Heap
from spoof_vision.counting.network import WEIGHTS
from tests.support.pictures import pad_with


class Earlier:
    """Today's network, with its answers laid out as releases 0.1 and 0.2 laid them out."""

    def __init__(self, net):
        self._net, self.setInput = net, net.setInput

    def forward(self, names):
        first, second = self._net.forward(names)
        if names[0] == "maps":
            disc, palm, *_, stack, radius = first[0]
            return np.array([[disc, palm, np.full_like(disc, 9), stack, radius]]), second
        nothing, one, two, three = first.ravel()[:4]
        half = one - np.log(2)  # it cannot tell a coin from a cap
        return np.array([nothing, half, two, three, half]).reshape(1, 5, 1, 1), second


@pytest.fixture(params=["alone", "with a heap network"])
def earlier(request, tmp_path, monkeypatch):
    def read(path, real=cv2.dnn.readNetFromONNX):
        return Earlier(real(path)) if "tuned" in path else real(path)

    monkeypatch.setattr(cv2.dnn, "readNetFromONNX", read)
    shutil.copy(WEIGHTS, tmp_path / "tuned.onnx")
    if request.param != "alone":
        shutil.copy(HEAP_WEIGHTS, tmp_path / "tuned.heap.onnx")
    return load_network(tmp_path / "tuned.onnx")


@pytest.mark.parametrize("coins", [1, 3])
def test_they_count_as_todays_do(network, earlier, coins):
    crop = pad_with(coins)
    assert read_crop(earlier, crop) == read_crop(network, crop)
    assert np.array_equal(earlier.glance(crop).stack, network.glance(crop).stack)


def test_what_they_take_for_a_cap_is_one_coin(network, earlier):
    crop = pad_with(1)
    heap = Heap((read_crop(network, crop).rings[0],))
    assert np.exp(earlier.heaps.look(crop, heap).scores[Contents.ONE]) > 0.9
